"""A slice of the differential fuzzing, and tests of the fuzzer itself. See docs/fuzzing.md."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.fuzz.generator import TIME_LOOP_EVERY
from tests.fuzz.planted import FAULTS
from tests.support import octave
from tests.support.oracle import FOLDER

RECORD = FOLDER / "fuzz.zip"  # for a machine without Octave
SLICES = {"mixed": "1:41", "time_loops": f"0:{8 * TIME_LOOP_EVERY}:{TIME_LOOP_EVERY}"}


def fuzz(*arguments, status=0, **environment):
    """In a process of its own: one that has used CUDA cannot fork another that does."""
    run = subprocess.run(
        [sys.executable, "-m", "tests.fuzz", *arguments],
        cwd=Path(__file__).parents[2],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == status, run.stdout + run.stderr
    return run.stdout + run.stderr


@octave.required
def test_random_programs_give_octaves_answers():
    summary = fuzz("--seeds", SLICES["mixed"])
    for name in ("pass raise_loops", "pass untangle_loops", "pass merge", "kernel reduction"):
        assert name in summary


@octave.required
def test_random_time_loops_give_octaves_answers():
    assert "pass block_time_loops" in fuzz("--seeds", SLICES["time_loops"])


@pytest.mark.gpu
@pytest.mark.parametrize("kind", SLICES)
def test_random_programs_are_right_on_a_gpu(kind):
    if not (octave.PROGRAM or RECORD.exists()):
        pytest.skip(f"there is neither Octave nor {RECORD}; see docs/fuzzing.md")
    replay = [] if octave.PROGRAM else ["--replay", RECORD]
    assert "\n0 failed" in fuzz("--seeds", SLICES[kind], "--backends", "cuda", *replay)


@octave.required
def test_a_record_is_replayed_without_octave(tmp_path):
    record, log, tools = tmp_path / "answers.zip", tmp_path / "log", tmp_path / "bin"
    fuzz("--seeds", "1:3", "--record", record)
    fuzz("--seeds", "2:4", "--record", record)
    tools.mkdir()
    for name in ("g++", "as", "ld"):
        (tools / name).symlink_to(shutil.which(name))
    replay = ["--replay", record, "--backends", "cpu", "--jobs", "2", "--log", log]
    assert "is not installed" in fuzz(status=2, PATH=str(tools))
    assert "3 programs with" in fuzz(*replay, PATH=str(tools))
    assert "3 programs with" in fuzz(*replay)
    assert len(log.read_text().splitlines()) == 3
    assert "lacks the seed 7" in fuzz(*replay, "--seeds", "7", status=2)


# Seeds that `--plant` has reported.
FOUND_BY = {
    "dependence": "7,18",
    "overlap": "28,36",
    "stale": "294,298",
    "halo": "64,80",
    "saturation": "443",
}


@pytest.mark.slow
@octave.required
@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_found(fault):
    options = "--plant", fault, "--seeds", FOUND_BY[fault], "--backends", "emulator"
    assert ": mismatch: " in fuzz(*options, status=1)


@pytest.mark.slow
@octave.required
def test_a_failure_is_shrunk():
    options = "--plant", "overlap", "--seeds", "28", "--backends", "emulator"
    shrunk = fuzz(*options, "--shrink")
    assert "% emulator, mismatch: " in shrunk
    assert len(shrunk.splitlines()) < len(fuzz(*options, "--show").splitlines()) - 2
