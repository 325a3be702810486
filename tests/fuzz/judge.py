"""Compare programs with Octave's answers in every mode. A batch is one unit for each back end."""

import contextlib
import gc
import os
import signal
from collections import defaultdict
from dataclasses import dataclass, field, replace
from multiprocessing import get_context
from unittest import mock

import m2cuda
from m2cuda import pipeline  # noqa: F401  (imported once, and not by each child)
from m2cuda.api.library import Library
from m2cuda.api.translation import build
from m2cuda.build import library
from m2cuda.ir.elements import Element
from m2cuda.ir.signature import AtLeast, ValueType
from tests.fuzz.coverage import mappings, watching
from tests.fuzz.modes import USUAL, modes
from tests.fuzz.planted import planted
from tests.support.mocks import mock_libraries
from tests.support.programs import Program
from tests.support.values import as_array, assert_same_class_and_size, contents

_PATIENCE = 60  # seconds of processor time for one translation, or the calls of one build
_ELEMENTS = {e.dtype: e for e in Element if e.is_float or e.is_integer}


@dataclass(frozen=True)
class Case:
    seed: int
    program: Program
    answers: list


@dataclass(frozen=True)
class Failure:
    mode: str
    kind: str  # what a smaller program has to show too
    text: str = ""
    call: int | None = None


@dataclass
class Verdict:
    failures: list[Failure] = field(default_factory=list)
    reached: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Judge:
    backends: tuple[str, ...] = USUAL
    optimize: bool = False  # else g++ does not, which is three times as fast
    only: str | None = None  # the name of one mode
    fault: str | None = None  # to plant in the compiler

    @property
    def uses_mocks(self):
        """They run on the emulator, and `cuda` would load them too."""
        return "emulator" in self.backends and "cuda" not in self.backends

    def modes(self, seed):
        return [mode for mode in modes(self.backends, seed) if self.only in (None, mode.name)]

    def verdicts(self, cases):
        """A child does the work, so a crash or a hang is a verdict like any other."""
        verdicts = [Verdict() for _ in cases]
        jobs = [(k, mode) for k, case in enumerate(cases) for mode in self.modes(case.seed)]
        while jobs:
            for job, verdict in self._from_child(cases, list(jobs)):
                verdicts[job[0]].failures += verdict.failures
                verdicts[job[0]].reached |= verdict.reached
                jobs.remove(job)
        return verdicts

    def _from_child(self, cases, jobs):
        """The verdicts of at least one job."""
        context = get_context("fork")
        receiver, sender = context.Pipe(duplex=False)
        child = context.Process(target=self._work, args=(cases, jobs, sender.send))
        child.start()
        sender.close()
        job = verdict = None
        with receiver, contextlib.suppress(EOFError):
            while True:
                job, verdict = receiver.recv()
                yield from [(job, verdict)] if verdict else []
        child.join()
        if child.exitcode < 0 and job and not verdict:
            cause = signal.Signals(-child.exitcode)
            kind = "hang" if cause in (signal.SIGPROF, signal.SIGALRM) else "crash"
            yield job, Verdict([Failure(job[1].name, kind, cause.name)])
        elif child.exitcode:
            raise RuntimeError(f"the fuzzer itself failed, with status {child.exitcode}")

    def _work(self, cases, jobs, send):
        os.environ.update(mock_libraries() if self.uses_mocks else {})
        gc.disable()  # it would spend a tenth of the time on translations that are all kept
        units = defaultdict(list)
        for number, job in enumerate(jobs):
            trial = _Trial(cases[job[0]], job[1])
            with _reported(job, send), planted(self.fault):
                trial.translate(f"variant{number}")
            if trial.variant:
                units[job[1].backend].append((job, trial))
            else:
                send((job, trial.verdict))
        for unit in units.values():
            with contextlib.nullcontext() if self.optimize else _unoptimized():
                _build([trial for _, trial in unit])
            for job, trial in unit:
                with _reported(job, send):
                    trial.run()
                send((job, trial.verdict))
                if trial.has_broken_device:
                    return


@contextlib.contextmanager
def _reported(job, send):
    send((job, None))
    signal.setitimer(signal.ITIMER_PROF, _PATIENCE)
    signal.alarm(10 * _PATIENCE)  # a deadlock takes no processor time
    yield
    signal.setitimer(signal.ITIMER_PROF, 0)
    signal.alarm(0)


def _unoptimized():
    usual = library.toolchain

    def toolchain(backend, exact, nvcc_options, **named):
        tools = usual(backend, exact, replace(nvcc_options, host_level=0), **named)
        return tools if backend == "cuda" else replace(tools, compiling=(*tools.compiling, "-O0"))

    return mock.patch.object(library, "toolchain", toolchain)


def _build(trials):
    first = trials[0].variant
    try:
        path = build([trial.variant.translation for trial in trials], first.options)
    except m2cuda.CompileError as error:
        if half := len(trials) // 2:
            _build(trials[:half])
            _build(trials[half:])
        else:
            trials[0].fail("not built", str(error))
        return
    loaded = Library(path, first.symbol, first.options.backend)
    path.unlink(missing_ok=True)  # thousands of programs would flood the cache
    for trial in trials:
        trial.variant.library = loaded


class _Trial:
    """One program in one mode."""

    def __init__(self, case, mode):
        self.case, self.mode = case, mode
        self.verdict, self.function, self.variant = Verdict(), None, None
        self.has_broken_device = False  # after a wild access, all later calls of a process fail

    def fail(self, kind, text, call=None):
        self.verdict.failures.append(Failure(self.mode.name, kind, text, call))

    def translate(self, symbol):
        mode, program, answers = self.mode, self.case.program, self.case.answers
        self.function = m2cuda.compile(
            program.path,
            mode.backend,
            mode.memory,
            mode.offload,
            shared_memory=mode.shared_memory,
            types=[_type_of(values) for values in zip(*(a.args for a in answers), strict=True)],
        )
        # Up to the kernels, the other modes run the same passes, or fewer.
        is_main = mode.name == mode.backend != "cpu"
        os.environ["M2CUDA_CHECK_IR"] = "1" * is_main
        try:
            with watching(self.verdict.reached) if is_main else contextlib.nullcontext():
                self.variant = self.function.variant(answers[0].args, program.nargout, symbol)
            self.verdict.reached |= mappings(self.variant.translation.plan)
        except m2cuda.Error as error:
            if isinstance(error, m2cuda.InternalError) or any(not a.error for a in answers):
                self.fail(_kind_of(error), str(error))

    def run(self):
        for order in self.mode.thread_orders:
            os.environ["M2C_EMULATOR_ORDER"] = order
            for number, answer in enumerate(self.case.answers):
                if not self.verdict.failures and (problem := self._call(answer)):
                    self.fail(problem[0], f"{problem[1]} ({order})", number)

    def _call(self, answer):
        """The kind of failure and its description, if there is one."""
        before = list(map(contents, answer.args))
        try:
            results = self.function.outputs(*answer.args, nargout=self.case.program.nargout)
        except m2cuda.Error as error:
            is_due = answer.error and error.span and not isinstance(error, m2cuda.InternalError)
            self.has_broken_device = self.mode.backend in ("cuda", "opencl") and not error.span
            return None if is_due else (_kind_of(error), str(error))
        if answer.error:
            return "no error", f"Octave says: {answer.error}"
        for (name, actual), expected in zip(results.items(), answer.results, strict=True):
            if difference := _difference(as_array(actual), expected):
                return "mismatch", f"{name}: {difference}"
        if before != list(map(contents, answer.args)):
            return "changed input", "an input was changed"
        return None


def _difference(actual, expected):
    """No tolerance: the programs never round."""
    try:
        assert_same_class_and_size(actual, expected)
    except AssertionError:
        return f"{actual.dtype} {actual.shape}, not {expected.dtype} {expected.shape}"
    wrong = ((actual != expected) & ((actual == actual) | (expected == expected))).ravel("F")
    if not wrong.any():
        return None
    at = wrong.argmax()
    ours, theirs = actual.ravel("F")[at], expected.ravel("F")[at]
    return f"{wrong.sum()} of {wrong.size} differ; element {at + 1} is {ours}, not {theirs}"


def _kind_of(error):
    words = (word for word in error.message.split() if word.isalpha())
    return f"{type(error).__name__}: {' '.join(words)[:60]}"


def _type_of(values):
    """One type for an argument of all the calls, as a function that meets them would choose."""
    rank = max(value.ndim for value in values)
    shapes = [(*value.shape, 1, 1)[:rank] for value in values]

    def extent(sizes):
        if len(set(sizes)) == 1 and sizes[0] <= 32:
            return sizes[0]
        return AtLeast(max(least for least in (0, 2, 33) if least <= min(sizes)))

    element = _ELEMENTS[values[0].dtype.name]
    return ValueType(element, tuple(map(extent, zip(*shapes, strict=True))))
