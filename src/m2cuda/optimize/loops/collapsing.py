"""Take the loop that ends a nest's body into the nest."""

from __future__ import annotations

from collections.abc import Sequence

from m2cuda.analysis.bounds import Bounds
from m2cuda.analysis.nests import Nest
from m2cuda.ir.atoms import Atom, Shape, variables
from m2cuda.ir.builder import Builder
from m2cuda.ir.rewrite import Rewriter
from m2cuda.ir.values import Apply, Binding, Literal, Load, Loop, Require
from m2cuda.optimize.loops.trips import rebuilt


def deepened(build: Builder, nest: Nest) -> Nest | None:
    """A triangle is run as the box around it."""
    if not nest.body.bindings or nest.proceed is not None:
        return None
    *before, last = nest.body.bindings
    inner, changing = last.operation, {nest.carried[slot] for slot in nest.changing}
    if not isinstance(inner, Loop) or inner.count is None or inner.proceed is not None:
        return None
    if not all(isinstance(b.operation, (Apply, Load, Literal, Require)) for b in before):
        return None
    used = inner.body.uses.union(variables([inner.count]), *(binding.uses for binding in before))
    handed_on = {(nest.carried[slot].atom, nest.body.results[slot]) for slot in nest.changing}
    taken = {(first, end.atom) for first, end in zip(inner.initial, last.results, strict=True)}
    if not changing.isdisjoint(used) or handed_on != taken:
        return None
    extent = Bounds(build, nest.indices, nest.extents, nest.body).greatest(inner.count)
    if extent is None:
        return None

    def trip(at: Shape, state: list[Atom]) -> list[Atom]:
        return _OneTrip(build, last, at).inline(nest.body, [*at[1:], *state])

    return rebuilt(build, nest, trip, inner=(extent, inner.index.name))


class _OneTrip(Rewriter):
    def __init__(self, build: Builder, loop: Binding, at: Shape) -> None:
        super().__init__(build)
        self.target, self.at = loop, at[0]

    def rewrite(self, binding: Binding) -> Sequence[Atom]:
        loop = binding.operation
        if binding is not self.target or not isinstance(loop, Loop) or loop.count is None:
            return super().rewrite(binding)
        state, runs = (
            self.atoms(loop.initial),
            self.build.at_most(self.at + 1, self.index(loop.count)),
        )
        return self.build.branch(
            runs, lambda: self.inline(loop.body, [self.at, *state]), lambda: state
        )
