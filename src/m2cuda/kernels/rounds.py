"""A loop as rounds: each is one launch that does many trips, or one trip as it was.

So a loop may print now and then, and sizes that do not suit the launch need no other version.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from m2cuda.ir.atoms import TRUE, ZERO, Atom, Linear, Var, as_index
from m2cuda.ir.builder import Builder
from m2cuda.ir.elements import Element
from m2cuda.ir.rewrite import Rewriter, builder_for
from m2cuda.ir.scalars import Scope
from m2cuda.ir.values import Binding, Function, If, Loop, Parallel, Run

_LARGEST_TRIP = 2500  # bindings

# From the number of the next trip and the flags, to those and the carried values after the round.
Round: TypeAlias = Callable[[Linear, Sequence[Atom]], Sequence[Atom]]


class LoopsOfKernels(Rewriter):
    """Offers each host loop that launches kernels to `in_rounds`, inner ones first."""

    def __init__(self, function: Function) -> None:
        super().__init__(builder_for(function))

    def in_rounds(self, loop: Loop, results: Sequence[Var]) -> Sequence[Atom] | None:
        raise NotImplementedError

    def function(self, function: Function) -> Function:
        has_any = any(map(self.changes, function.body.find(Loop)))
        return super().function(function) if has_any else function

    def changes(self, binding: Binding) -> bool:
        loop = binding.operation
        if not isinstance(loop, Loop) or loop.body.size > _LARGEST_TRIP:
            return False
        return loop.body.has(Parallel) and not loop.body.has(Run)

    def affects(self, binding: Binding) -> bool:
        return not isinstance(binding.operation, Parallel) and super().affects(binding)

    def rewrite(self, binding: Binding) -> Sequence[Atom]:
        match binding.operation:
            case If(guard=True) as guard:
                return self.branch(guard, Rewriter(self.build, beside=self))
            case Parallel():
                return self.unchanged(binding)
            case Loop() as old if self.changes(binding):
                loop = self.loop(old)
                results = self.in_rounds(loop, binding.results)
                return results or self.build.loop(loop.count, loop.initial, loop.body, loop.proceed)
        return super().rewrite(binding)


def loop_of_rounds(build: Builder, loop: Loop, flags: Sequence[Atom], one: Round) -> list[Atom]:
    """Gives the loop's results. Within a round, the loop's own carried variables are in scope."""

    def goes_on(trip: Linear, state: Sequence[Atom]) -> Atom:
        has_trips = TRUE if loop.count is None else build.at_most(trip + 1, loop.count)
        return build.both(has_trips, TRUE if loop.proceed is None else state[loop.proceed])

    with build.inside(Scope(build.scope, repeats=True)) as scope:
        number, running = (
            build.counter(None, "round"),
            build.parameter(Element.LOGICAL, name="running"),
        )
        trip = build.parameter(Element.INDEX, name=loop.index.name or "trip")
        own = [build.parameter(Element.LOGICAL, name="settled") for _ in flags]
        carried = [build.admit(each).atom for each in loop.carried]
        build.facts.assume(goes_on(Linear.of(trip), carried))
        done, *results = one(Linear.of(trip), own)
        going = goes_on(as_index(done), results[len(flags) :])
    body = scope.close((number, running, trip, *own, *loop.carried), [going, done, *results])
    start = goes_on(ZERO, loop.initial), ZERO, *flags, *loop.initial
    return build.loop(None, start, body, proceed=0)[2 + len(flags) :]


def plain_trip(build: Builder, loop: Loop, trip: Linear) -> list[Atom]:
    return Rewriter(build).inline(loop.body, [trip, *(carried.atom for carried in loop.carried)])
