"""Producer fusion: compute a map's elements where they are read, and never store the array."""

from __future__ import annotations

from collections.abc import Sequence

from m2cuda.analysis.producers import worth_inlining
from m2cuda.ir.atoms import ONE, Atom, Shape, Var, constant, squeezed
from m2cuda.ir.rewrite import Rewriter, builder_for, pass_name
from m2cuda.ir.values import Binding, Function, Load, Parallel


def inline_maps(function: Function) -> Function:
    chosen = worth_inlining(function)
    return _Inliner(function, chosen).function(function) if chosen else function


class _Inliner(Rewriter):
    changes_leaves = True

    def __init__(self, function: Function, chosen: dict[Var, tuple[Var, Parallel]]) -> None:
        super().__init__(builder_for(function))
        self.chosen = chosen

    def bindings(self, bindings: Sequence[Binding]) -> None:
        super().bindings([b for b in bindings if not (b.results and b.results[0] in self.chosen)])

    def changes(self, binding: Binding) -> bool:
        array = binding.operation.array if isinstance(binding.operation, Load) else None
        return array in self.chosen or not self.chosen.keys().isdisjoint(binding.results)

    def rewrite(self, binding: Binding) -> Sequence[Atom]:
        load = binding.operation
        if not (isinstance(load, Load) and load.array in self.chosen):
            return super().rewrite(binding)
        at = self.shape(load.subscripts)
        outside = [constant(0, load.array.element)]
        return self.build.branch(
            self.atom(load.inside), lambda: [self._element(load.array, at)], lambda: outside
        )

    def _element(self, array: Var, subscripts: Shape) -> Atom:
        build, (origin, producer) = self.build, self.chosen[array]
        shape, extents = self.shape(array.shape), self.shape(producer.extents)
        if squeezed(array.shape) == producer.extents:
            full = zip(build.expanded(subscripts, shape), array.shape, strict=True)
            indices = tuple(at for at, extent in full if extent != ONE)
        else:
            indices = build.split(build.offset(subscripts, shape), extents)
        key = origin, indices
        if known := build.scope.find(key):
            return known
        (value,) = self.inline(producer.body, indices)
        pass_name(array, value)
        build.scope.shared[key] = value
        return value
