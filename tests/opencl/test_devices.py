"""Listing and picking devices, with a stand-in for OpenCL's loader."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from m2cuda.build.runtime import RUNTIME

pytestmark = [pytest.mark.opencl, pytest.mark.xdist_group("opencl devices")]
SCALE = Path(__file__).parents[1] / "targets/functions/scale.m"
DOUBLES = "double precision, which MATLAB's numbers need"
AUTO = "from m2cuda.api.options import choose_backend; print(choose_backend('auto'))"


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder, source = tmp_path_factory.mktemp("loader"), Path(__file__).with_name("loader.cpp")
    names = re.findall(r"X\(([A-Z][a-z]\w+),", (RUNTIME / "m2cuda/opencl/api.h").read_text())
    others = (name for name in names if f"cl{name}(" not in source.read_text())
    (folder / "rest.cpp").write_text("".join(f'extern "C" void cl{n}() {{}}\n' for n in others))
    library = folder / "libOpenCL.so.1"
    subprocess.run(
        ["g++", "-shared", "-fPIC", source, folder / "rest.cpp", "-o", library], check=True
    )

    def run(*words, device=""):
        settings = {"LD_LIBRARY_PATH": str(folder), "CUDA_VISIBLE_DEVICES": ""}
        settings |= {"M2CUDA_OPENCL_DEVICE": device, "M2CUDA_BACKEND": ""}
        done = subprocess.run(
            [sys.executable, *words], env=os.environ | settings, capture_output=True, text=True
        )
        return done.stdout + done.stderr

    return run


def test_a_usable_gpu_is_preferred(python):
    assert python("-m", "m2cuda", "devices").splitlines()[:4] == [
        "cuda    none",
        "opencl  1: Plain CPU (no GPU)",
        f"opencl  2: Small GPU (GPU, unusable: it lacks {DOUBLES})",
        "opencl  3: Large GPU (GPU, chosen)",
    ]


@pytest.mark.parametrize("device", ["1", "plain"])
def test_a_device_is_picked_by_number_or_name(python, device):
    assert "Plain CPU (no GPU, chosen)" in python("-m", "m2cuda", "devices", device=device)


@pytest.mark.parametrize(("device", "backend"), [("", "opencl"), ("1", "cpu"), ("2", "cpu")])
def test_auto_takes_only_a_gpu_with_doubles(python, device, backend):
    assert python("-c", AUTO, device=device).splitlines()[0] == backend


def test_auto_says_why_it_passes_over_a_gpu(python):
    assert f"the GPU Small GPU lacks {DOUBLES}; using" in python("-c", AUTO, device="small")
    assert "M2CUDA_OPENCL_DEVICE is 'lrage', which names no GPU" in python(
        "-c", AUTO, device="lrage"
    )


@pytest.mark.parametrize(
    ("device", "message"),
    [
        ("small", "The OpenCL device 'Small GPU' lacks double precision"),
        ("7", "M2CUDA_OPENCL_DEVICE is '7', but there is no such device"),
    ],
)
def test_a_device_that_cannot_be_used(python, device, message):
    words = "run", SCALE, "eye(3)", "2", "--backend", "opencl"
    printed = python("-m", "m2cuda", *words, device=device)
    assert message in printed
    assert "Traceback" not in printed


def test_the_doctor_says_what_is_wrong_with_a_device(python):
    printed = python("-m", "m2cuda", "doctor", device="7")
    assert "PROBLEM  OpenCL     M2CUDA_OPENCL_DEVICE=7 names no device" in printed
    assert f"absent   OpenCL     Small GPU lacks {DOUBLES}" in printed
    assert "ok       OpenCL     Plain CPU (no GPU)" in python("-m", "m2cuda", "doctor", device="1")
