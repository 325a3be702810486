"""Which arrays are states of one another, and so are likely to share a buffer."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from m2cuda.analysis.influence import closure
from m2cuda.analysis.ownership import arrays_in, consumed
from m2cuda.ir.atoms import Atom, Var
from m2cuda.ir.values import (
    Apply,
    Attempt,
    Call,
    Check,
    Empty,
    Enter,
    Grow,
    If,
    Literal,
    Load,
    Loop,
    Parallel,
    Recurse,
    Recursive,
    Region,
    Reshape,
    Run,
    Store,
    Subroutine,
    regions,
    remembered,
)

_PASSING_NOTHING_ON = {Apply, Load, Check, Literal, Call}  # most operations


@remembered
def families_of(region: Region) -> Families:
    return Families(region)


class Families:
    def __init__(self, region: Region) -> None:
        self._parents: dict[Var, Var] = {}
        self._heirs: dict[Var, set[Var]] = defaultdict(set)
        placeholders: list[Var] = []
        subroutines: dict[Var, Region] = {}
        for binding in [b for b in region.walk() if type(b.operation) not in _PASSING_NOTHING_ON]:
            results = binding.results
            match binding.operation:
                case Parallel() as form:
                    for (slot, array), old in zip(
                        form.updated.items(), consumed(form), strict=True
                    ):
                        self._join([results[slot], array], old)
                case Store() | Reshape() | Grow() as update:
                    self._join(results, update.array)
                case Empty(placeholder=True):
                    placeholders += results
                case Attempt() | Recursive() | Recurse() as operation:
                    inner = (p for body in regions(operation) for p in body.parameters)
                    placeholders += arrays_in((*results, *inner))
                case Subroutine(body):
                    subroutines[results[0]] = body
                case Enter(callee) if callee not in subroutines:  # the region is only a part
                    placeholders += arrays_in(results)
                case Enter(callee, arguments):
                    body = subroutines[callee]
                    for parameter, argument in zip(body.parameters, arguments, strict=True):
                        self._join([parameter], argument)
                    for result, inside in zip(results, body.results, strict=True):
                        self._join([result], inside)
                case Run() as run:
                    for result, array in zip(results, run.written, strict=False):
                        self._join([result], array)
                case If(_, then, otherwise):
                    for result, *sides in zip(
                        results, then.results, otherwise.results, strict=True
                    ):
                        self._join([result], *sides)
                case Loop(_, initial, body) as loop:
                    states = zip(results, loop.carried, initial, body.results, strict=True)
                    for result, carried, *ends in states:
                        self._join([result, carried], *ends)
        self._hollow = closure(self._heirs, placeholders)

    def may_be_hollow(self, array: Var) -> bool:
        """Whether it may have a shape but no memory. Then no load from it may run early."""
        return array in self._hollow

    def of(self, array: Var) -> Var:
        """One array that stands for the whole family."""
        root = array
        while root in self._parents:
            root = self._parents[root]
        if root is not array:
            self._parents[array] = root
        return root

    def _join(self, heirs: Sequence[Var], *sources: Atom) -> None:
        if not (arrays := arrays_in(sources)):
            return
        for source in arrays:
            self._heirs[source].update(heirs)
        roots = [*map(self.of, (*arrays, *heirs))]
        for root in roots:
            if root is not roots[0]:
                self._parents[root] = roots[0]
