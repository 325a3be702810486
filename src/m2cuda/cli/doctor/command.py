"""Examine the machine, try a kernel, and print the findings."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from m2cuda.api.opencl import chosen_gpu, opencl_devices
from m2cuda.build.gpu import find_gpu
from m2cuda.cli.calling import Job
from m2cuda.cli.doctor.finding import Finding, Verdict
from m2cuda.cli.doctor.machine import examine, examine_opencl
from m2cuda.cli.progress import progress
from m2cuda.cli.results import several
from m2cuda.diagnostics import Error, ExecutionError
from m2cuda.target import Backend, Options

_TRIAL = "function y = trial(x)\ny = 2 * x + 1;\nend\n"


def doctor() -> bool:
    """Whether there is no problem."""
    with progress("Looking around"):
        findings = list(examine())
    _show(findings)
    if not _problems(findings):  # else the trial would only say the same, less clearly
        has_nvcc = any(f.subject == "nvcc" and f.verdict is Verdict.FINE for f in findings)
        trials = [*examine_opencl(), *_trials(has_nvcc)]
        _show(trials)
        findings += trials
    if count := _problems(findings):
        print(f"\n{several(count, 'problem', 'problems')}.")
    elif find_gpu() or chosen_gpu(opencl_devices()):
        print("\nReady.")
    else:
        print("\nReady, but without a GPU: functions run as C++ or on the emulator.")
    return not count


def _problems(findings: list[Finding]) -> int:
    return sum(each.verdict is Verdict.PROBLEM for each in findings)


def _show(findings: list[Finding]) -> None:
    for each in findings:
        print(f"{each.verdict.value:8} {each.subject:10} {each.text}", flush=True)
        if each.remedy:
            print(f"{'':19} -> {each.remedy}", flush=True)


def _trials(has_nvcc: bool) -> Iterator[Finding]:
    if gpu := find_gpu():
        yield _trial("cuda", f"runs on {gpu.name}", runs=True)
        return
    if has_nvcc:
        yield _trial("cuda", "builds with nvcc", runs=False)
    yield _trial("emulator", "runs on the emulator", runs=True)
    if other := chosen_gpu(opencl_devices()):
        yield _trial("opencl", f"runs on {other.name}, through OpenCL", runs=True)


def _trial(backend: Backend, success: str, runs: bool) -> Finding:
    x = np.arange(1000.0)[None]
    try:
        with tempfile.TemporaryDirectory(prefix="m2cuda-") as folder:
            path = Path(folder, "trial.m")
            path.write_text(_TRIAL)
            job = Job(path, Options(backend, offload="always"), (x,), 1)
            job.build()
            if runs and not np.array_equal(job.call()["y"], 2 * x + 1):
                raise ExecutionError(None, "it gave a wrong result", "please report this")
    except Error as error:
        return Finding("a kernel", Verdict.PROBLEM, f"on {backend}: {error.message}", error.hint)
    return Finding("a kernel", Verdict.FINE, success)
