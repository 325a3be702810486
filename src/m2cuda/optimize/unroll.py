"""Unroll short constant loops, so that small arrays and tables are indexed by constants."""

from __future__ import annotations

from collections.abc import Sequence

from m2cuda.ir.arrays import SMALL
from m2cuda.ir.atoms import Atom, Linear, Var
from m2cuda.ir.rewrite import Rewriter, builder_for
from m2cuda.ir.values import Binding, Enter, Function, Literal, Load, Loop

_LARGEST = 1500  # bindings, once unrolled


def unroll(function: Function) -> Function:
    return _Unroller(builder_for(function)).if_affected(function)


class _Unroller(Rewriter):
    def changes(self, binding: Binding) -> bool:
        loop = binding.operation
        return isinstance(loop, Loop) and bool(loop.count and loop.count.fixed in range(SMALL + 1))

    def rewrite(self, binding: Binding) -> Sequence[Atom]:
        if not isinstance(binding.operation, Loop):
            return super().rewrite(binding)
        loop = self.loop(binding.operation)
        count = None if loop.count is None or loop.proceed is not None else loop.count.fixed
        if count is None or not self._pays(loop, count):
            return self.build.loop(loop.count, loop.initial, loop.body, loop.proceed)
        state = list(loop.initial)
        for trip in range(count):
            state = Rewriter(self.build).inline(loop.body, [Linear.of(trip), *state])
        return state

    def _pays(self, loop: Loop, count: int) -> bool:
        if count <= 1:
            return True
        # Nothing fuses across the call of a subroutine, and that takes longer than all the rest.
        if count > SMALL or count * loop.body.size > _LARGEST or loop.body.has(Enter):
            return False
        if not loop.body.has_loops:
            return self.build.in_loop
        return any(self._looks_up(binding, loop.index) for binding in loop.body.walk())

    def _looks_up(self, binding: Binding, index: Var) -> bool:
        load = binding.operation
        is_table = isinstance(load, Load) and isinstance(
            self.build.facts.operation(load.array), Literal
        )
        return is_table and index in binding.uses
