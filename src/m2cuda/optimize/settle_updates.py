"""Deal with `u(i) = f(u)`: an update whose right-hand side, now inlined, reads the old array.

If no iteration reads what another writes, it goes ahead in place. Else, if it covers nearly all
of the array, it becomes a map that selects between new and old, and the buffers swap. Else the
new values are stored first.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from m2cuda.analysis.accesses import all_accesses, only_loaded, sole_store
from m2cuda.analysis.ownership import last_uses
from m2cuda.ir.atoms import ONE, Atom, Linear, Shape, Var, variables
from m2cuda.ir.rewrite import Rewriter, builder_for
from m2cuda.ir.values import Binding, Function, InPlace, Parallel, Store

_WIDEST_BORDER = 16


def settle_updates(function: Function) -> Function:
    if not any(map(_rereads, function.body.find(Parallel))):
        return function
    return _Settler(function).function(function)


def _rereads(binding: Binding) -> tuple[Parallel, Var, Store] | None:
    match binding.operation:
        case Parallel(_, (InPlace(old),), body) as parallel if old in body.uses:
            store = sole_store(parallel, 0)
            if store and isinstance(store.operation, Store) and only_loaded(body, old):
                return parallel, old, store.operation
    return None


def _as_stored(parallel: Parallel, store: Store) -> list[int]:
    """The numbers of the indices, by the dimension that each walks. Loops may be in row order."""

    def dimension(number: int) -> int:
        walked = (
            k for k, at in enumerate(store.subscripts) if parallel.indices[number] in at.needs
        )
        return next(walked, len(store.subscripts))

    return sorted(range(len(parallel.indices)), key=dimension)


class _Update:
    """The three ways to build one."""

    def __init__(self, rewriter: Rewriter, parallel: Parallel, old: Var, store: Store) -> None:
        self.rewriter, self.parallel, self.old, self.store = rewriter, parallel, old, store
        self.build, self.array = rewriter.build, rewriter.array(old)
        self.extents = rewriter.shape(parallel.extents)
        kept = tuple(b for b in parallel.body.bindings if b.operation is not store)
        self.parts = replace(parallel.body, bindings=kept, results=(store.value, *store.subscripts))

    def _computed(self, at: Shape, source: Var) -> tuple[Atom, Shape]:
        """What an iteration stores, and where, if it reads `source`."""
        rewriter = self.rewriter
        rewriter.renamed[self.old] = source
        value, *_ = rewriter.inline(self.parts, [*at, source])
        rewriter.renamed[self.old] = self.array
        return value, rewriter.shape(self.store.subscripts)

    def in_place(self) -> list[Atom]:
        def stored(at: Shape, arrays: Sequence[Var]) -> list[Atom]:
            value, place = self._computed(at, arrays[0])
            return [self.build.store(arrays[0], place, value)]

        return self.build.parallel(self.extents, [InPlace(self.array)], stored)

    def as_map(self, origin: list[tuple[int, int]]) -> list[Atom]:
        build, array = self.build, self.array

        def selected(at: Shape) -> Atom:
            own = tuple(at[k] - start for k, start in origin)
            inside = build.both(*map(build.within, own, self.extents))
            sides = (lambda: [self._computed(own, array)[0]]), (lambda: [build.load(array, at)])
            return build.branch(inside, *sides)[0]

        return [build.map(array.shape, selected)]

    def values_first(self) -> list[Atom]:
        build, array, order = self.build, self.array, _as_stored(self.parallel, self.store)

        def arranged(at: Shape) -> Shape:
            return tuple(at[k] for k in order)

        def value(at: Shape) -> Atom:
            return self._computed(tuple(at[order.index(k)] for k in range(len(at))), array)[0]

        values = build.map(arranged(self.extents), value)

        def copied(at: Shape, arrays: Sequence[Var]) -> list[Atom]:
            place = self._computed(at, array)[1]
            return [build.store(arrays[0], place, build.load(values, arranged(at)))]

        return build.parallel(self.extents, [InPlace(array)], copied)


class _Settler(Rewriter):
    def __init__(self, function: Function) -> None:
        super().__init__(builder_for(function))
        self.body = function.body

    @cached_property
    def dying(self) -> dict[Binding, set[Var]]:
        return last_uses(self.body)

    def changes(self, binding: Binding) -> bool:
        return _rereads(binding) is not None

    def rewrite(self, binding: Binding) -> Sequence[Atom]:
        found = _rereads(binding)
        if found is None:
            return super().rewrite(binding)
        parallel, old, store = found
        update = _Update(self, parallel, old, store)
        if self._is_safe(parallel, old, store):
            return update.in_place()
        if (origin := self._origin(parallel, store)) is not None:
            return update.as_map(origin)
        if old not in self.dying[binding]:  # it is copied in any case, and can be read meanwhile
            return super().rewrite(binding)
        return update.values_first()

    def _is_safe(self, parallel: Parallel, old: Var, store: Store) -> bool:
        build, outside = self.build, parallel.body.uses
        is_fixed = [outside.issuperset(variables([at])) for at in store.subscripts]

        def is_harmless(read: Shape) -> bool:
            """It is the iteration's own element, or one that no iteration writes."""
            if len(read) != len(store.subscripts):
                return False
            triples = list(zip(read, store.subscripts, is_fixed, strict=True))
            return all(fixed or r == w for r, w, fixed in triples) or any(
                fixed
                and outside.issuperset(variables([r]))
                and build.facts.differ(self.index(r), self.index(w))
                for r, w, fixed in triples
            )

        reads = (access for array, access in all_accesses(parallel.body) if array is old)
        return all(is_harmless(access.subscripts) for access in reads)

    def _origin(self, parallel: Parallel, store: Store) -> list[tuple[int, int]] | None:
        """For each index its dimension and offset, if the stores cover all but a thin border."""
        shape = self.shape(store.array.shape)
        moving = [k for k, extent in enumerate(store.array.shape) if extent != ONE]
        if len(store.subscripts) != len(shape) or len(moving) != len(parallel.indices):
            return None
        origin = []
        for index, extent in parallel.box.items():
            starts = ((k, (store.subscripts[k] - Linear.of(index)).fixed) for k in moving)
            k, start = next((pair for pair in starts if pair[1] is not None), (0, None))
            border = shape[k] - self.index(extent)
            if start is None or not self.build.facts.nonnegative(-border + _WIDEST_BORDER):
                return None
            origin.append((k, start))
        return origin
