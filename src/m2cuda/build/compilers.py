"""Find g++ and nvcc."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from m2cuda.diagnostics import CompileError

# Turing: the oldest that CUDA 13 knows. Its PTX runs on every later GPU.
DEFAULT_ARCHITECTURE = 75


@dataclass(frozen=True, slots=True)
class Compiler:
    path: Path
    version: str  # all that `--version` prints


@dataclass(frozen=True, slots=True)
class NvccOptions:
    architectures: tuple[int, ...] = ()  # by default, that of this machine's GPU
    flags: tuple[str, ...] = ()
    host_level: int = 3  # of optimisation; the device's code always gets the most


@cache
def find_cxx() -> Compiler:
    found = shutil.which("g++")
    if found is None:
        raise CompileError(None, "cannot find g++", "install it: sudo apt install g++")
    return _identify(found)


@cache
def find_archiver() -> Compiler:
    found = shutil.which("ar")
    if found is None:
        raise CompileError(None, "cannot find ar", "install it: sudo apt install binutils")
    return _identify(found)


@cache
def find_nvcc() -> Compiler:
    """The user's own toolkit if there is one, else NVIDIA's wheels."""
    found = shutil.which("nvcc") or _nvcc_in_cuda_home() or _nvcc_from_wheels()
    if found is None:
        raise CompileError(
            None,
            "cannot find nvcc on PATH, in CUDA_HOME or among the installed packages",
            "pip install 'cuda-toolkit[nvcc,cccl]==13.0.3', or choose the back end cpu",
        )
    return _identify(found)


def major_version(nvcc: Compiler) -> int:
    found = re.search(r"release (\d+)", nvcc.version)
    return int(found[1]) if found else 0


def wheel_libraries(nvcc: Compiler) -> Path | None:
    """The wheels keep the CUDA runtime in `lib`, where their nvcc does not look."""
    folder = nvcc.path.resolve().parent.parent / "lib"
    return folder if (folder / "libcudart_static.a").is_file() else None


@cache
def known_architectures(nvcc: Compiler) -> list[int]:
    return sorted({int(n) for n in re.findall(r"sm_(\d+)", _ask(nvcc.path, "--list-gpu-code"))})


@cache
def nearest_architecture(nvcc: Compiler, wanted: int) -> int:
    """The newest that `nvcc` knows and the GPU runs: a newer GPU compiles the PTX."""
    usable = [known for known in known_architectures(nvcc) if known <= wanted]
    if not usable:
        raise CompileError(
            None,
            f"{nvcc.path} cannot compile for this GPU (sm_{wanted})",
            "put an older CUDA toolkit on PATH, or choose the back end cpu",
        )
    return max(usable)


def _nvcc_in_cuda_home() -> str | None:
    home = os.environ.get("CUDA_HOME") or os.environ.get("CUDA_PATH")
    return shutil.which(str(Path(home, "bin", "nvcc"))) if home else None


def _nvcc_from_wheels() -> str | None:
    from cuda.pathfinder import find_nvidia_binary_utility

    found: str | None = find_nvidia_binary_utility("nvcc")
    return found


def _identify(program: str) -> Compiler:
    path = Path(program).absolute()
    return Compiler(path, _ask(path, "--version"))


def _ask(program: Path, flag: str) -> str:
    try:
        answer = subprocess.run(
            [program, flag], capture_output=True, text=True, errors="replace", check=True
        )
    except (OSError, subprocess.CalledProcessError) as problem:
        raise CompileError(
            None, f"'{program} {flag}' failed", "check that this compiler is installed properly"
        ) from problem
    return answer.stdout
