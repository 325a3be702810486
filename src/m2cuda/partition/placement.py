"""Choose the parallel forms that run on the device.

Compute, transfer and launch times make a graph of forms and arrays between the two sides, and the
cheapest placement is its minimum cut.
"""

from __future__ import annotations

from collections.abc import Iterator

from m2cuda.analysis import cost
from m2cuda.analysis.device import lack, obstacle, travels_as_scalars
from m2cuda.analysis.families import families_of
from m2cuda.analysis.ownership import arrays_in
from m2cuda.analysis.requests import usual_trips, wants_device
from m2cuda.diagnostics import Remark
from m2cuda.ir.atoms import Var
from m2cuda.ir.facts import facts_of
from m2cuda.ir.values import (
    Binding,
    Call,
    Function,
    If,
    Load,
    Loop,
    Parallel,
    Region,
    Store,
    calls_device_function,
)
from m2cuda.partition import times
from m2cuda.partition.cut import SINK, SOURCE, Graph
from m2cuda.target import Options

_ONE_BY_ONE = (
    "each call of this device function is a launch, as its loop is no kernel. "
    "For a kernel, let it return its result, or write it to a small variable of the loop's own"
)
_FOREVER = 1e30  # nanoseconds: more than any other choice costs
_LIBRARY_WORK = 50  # instructions for each element of the largest array


def place(function: Function, options: Options, remarks: list[Remark]) -> set[Binding]:
    if not options.uses_device:
        return set()
    survey = _Survey(function, options, remarks)
    survey.visit(function.body, runs=1)
    if options.offload == "always":
        return set(survey.candidates)
    survey.connect_arrays()
    on_device = survey.graph.source_side()
    for binding in survey.candidates:
        if binding not in on_device:
            remarks.append(
                Remark(binding.span, "stays on the host: cheaper than the launch and the copies")
            )
    return {binding for binding in survey.candidates if binding in on_device}


class _Survey:
    """The source of the graph is the device, and its sink is the host."""

    def __init__(self, function: Function, options: Options, remarks: list[Remark]) -> None:
        self.libraries, self.capabilities = options.usable_libraries, options.capabilities
        self.facts = facts_of(function.body)
        self.families = families_of(function.body)
        self.pragmas, self.usual = function.pragmas, usual_trips(function)
        self.remarks = remarks
        self.graph = Graph()
        self.candidates: list[Binding] = []
        self.reads: list[tuple[Binding, Var, float, float]] = []  # how often, and how long it takes
        self.writes: dict[Var, float] = {}  # how often, for each family

    def visit(self, region: Region, runs: float, is_general: bool = False) -> bool:
        """Says whether the region has a candidate. A guard's general version seldom runs."""
        before = len(self.candidates)
        for binding in region.bindings:
            operation = binding.operation
            if self.pragmas.keeps_on_host(binding.span):
                pass
            elif isinstance(operation, Parallel):
                reason = lack(binding, self.capabilities) or obstacle(operation, self.facts)
                if reason is None:
                    self._add(binding, self._work_of_form(binding, operation), runs)
                    continue
                reason = obstacle(operation, self.facts, has_room=True) or reason
                is_asked = binding.span in self.pragmas.kernels
                text = "coder.gpu.kernel is ignored" if is_asked else "its iterations run in order"
                remark = Remark(binding.span, f"{text}: {reason}", is_warning=is_asked)
                self.remarks += [] if is_general else [remark]
            elif isinstance(operation, Call) and (library := operation.routine.library):
                if library in self.libraries:
                    self._add(binding, self._work_of_call(binding), runs)
                    continue
                text = f"stays on the host: {library} is absent or switched off"
                self.remarks.append(Remark(binding.span, text))
            elif calls_device_function(operation) and runs > 1 and not is_general:
                self.remarks.append(Remark(binding.span, _ONE_BY_ONE, is_warning=True))
            repeats = cost.repeats(operation, self.usual)
            general = operation.otherwise if isinstance(operation, If) and operation.guard else None
            inside = [
                self.visit(r, runs * repeats, is_general or r is general) for r in binding.regions
            ]
            if is_general:
                continue
            on_host = isinstance(operation, (Loop, Parallel)) and not any(inside)
            if on_host or (isinstance(operation, Call) and not operation.routine.shares):
                for array in self._arrays(binding):
                    self.graph.connect(self.families.of(array), SINK, runs * _transfer(array))
            elif isinstance(operation, (Load, Store)):
                self.graph.connect(
                    self.families.of(operation.array), SINK, min(runs, 100) * times.TRANSFER
                )
        return len(self.candidates) > before

    def _work_of_form(self, binding: Binding, form: Parallel) -> float:
        work = cost.iterations(form, self.usual) * cost.work(form.body, self.usual)
        # Nested loops over large arrays are large, whatever the guess at their trips.
        return max(work, self._largest_array(binding)) if form.body.has_loops else work

    def _work_of_call(self, binding: Binding) -> float:
        return self._largest_array(binding) * _LIBRARY_WORK

    def _largest_array(self, binding: Binding) -> float:
        return max((cost.elements(array.shape) for array in self._arrays(binding)), default=0)

    def _add(self, binding: Binding, work: float, runs: float) -> None:
        self.candidates.append(binding)
        work *= runs
        is_asked = wants_device(self.pragmas, binding)
        self.graph.connect(SOURCE, binding, _FOREVER if is_asked else work * times.HOST_INSTRUCTION)
        self.graph.connect(binding, SINK, runs * times.LAUNCH + work * times.DEVICE_INSTRUCTION)
        for array in self._arrays(binding):
            self.reads.append((binding, self.families.of(array), runs, _transfer(array)))
        self._note_writes(binding, runs)

    def _note_writes(self, binding: Binding, runs: float) -> None:
        for family in map(self.families.of, arrays_in(binding.results)):
            self.writes[family] = max(self.writes.get(family, 1), runs)

    def connect_arrays(self) -> None:
        """An array is copied no more often than it changes: once, if a loop only reads it."""
        for binding, family, runs, time in self.reads:
            self.graph.connect(binding, family, min(runs, self.writes.get(family, 1)) * time)

    def _arrays(self, binding: Binding) -> Iterator[Var]:
        arrays = arrays_in((*binding.uses, *binding.results))
        return (array for array in arrays if not travels_as_scalars(array, self.facts))


def _transfer(array: Var) -> float:
    return times.TRANSFER + cost.elements(array.shape) * array.element.size * times.BYTE
