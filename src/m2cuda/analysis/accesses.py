"""How a loop's body reads and writes the arrays that it updates."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from m2cuda.immutable import immutable
from m2cuda.ir.atoms import ONE, Atom, Linear, Shape, Var, squeezed
from m2cuda.ir.values import (
    Apply,
    Binding,
    FoldOperator,
    Grow,
    If,
    InPlace,
    Load,
    Loop,
    Parallel,
    Region,
    Store,
    operands,
)


@immutable(slots=True)
class Access:
    """A load or a store, with the loops and the branches between it and the top of the body."""

    binding: Binding
    subscripts: Shape
    counters: tuple[tuple[Var, Linear | None], ...]  # each index, and its count
    conditions: tuple[tuple[Atom, bool], ...]

    @property
    def writes(self) -> bool:
        return isinstance(self.binding.operation, Store)

    @property
    def control(self) -> list[Atom]:
        """All that decides which elements it touches."""
        counts = (count for _, count in self.counters if count)
        return [*self.subscripts, *(condition for condition, _ in self.conditions), *counts]

    @property
    def combine(self) -> FoldOperator | None:
        return self.binding.operation.combine if isinstance(self.binding.operation, Store) else None


def all_accesses(
    region: Region,
    counters: tuple[tuple[Var, Linear | None], ...] = (),
    conditions: tuple[tuple[Atom, bool], ...] = (),
) -> Iterator[tuple[Var, Access]]:
    for binding in region.bindings:
        match binding.operation:
            case Apply():
                pass
            case Load() | Store() as access:
                yield access.array, Access(binding, access.subscripts, counters, conditions)
            case If(condition, then, otherwise):
                yield from all_accesses(then, counters, (*conditions, (condition, True)))
                yield from all_accesses(otherwise, counters, (*conditions, (condition, False)))
            case Loop(count, _, body) as loop:
                yield from all_accesses(body, (*counters, (loop.index, count)), conditions)
            case Parallel(extents, _, body) as parallel:
                inner = zip(parallel.indices, extents, strict=True)
                yield from all_accesses(body, (*counters, *inner), conditions)


def locals_of(region: Region) -> set[Var]:
    """The variables that are defined in it, at any depth."""
    found = set(region.parameters)
    for binding in region.walk():
        found.update(binding.results, *(inner.parameters for inner in binding.regions))
    return found


def versions(region: Region, array: Var, slot: int, may_grow: bool = False) -> set[Var] | None:
    """All the states that `array` goes through on its way to result number `slot`.

    None unless it is only ever loaded from and stored to, element by element.
    """
    found = {array}
    return found if _passes(region, {slot}, found, may_grow) else None


def _passes(inner: Region, slots: set[int], found: set[Var], may_grow: bool) -> bool:
    """Whether exactly these results of `inner` are versions."""
    return all(_follow(b, found, may_grow) for b in inner.bindings) and slots == {
        k for k, result in enumerate(inner.results) if result in found
    }


def _follow(binding: Binding, found: set[Var], may_grow: bool) -> bool:
    """Adds the versions that it makes to `found`. False if it uses one in another way."""
    if found.isdisjoint(binding.uses):
        return True
    match binding.operation:
        case Load():
            return True
        case Store() | Grow() if may_grow or isinstance(binding.operation, Store):
            found.update(binding.results)
            return True
        case If(_, then, otherwise):
            if not all(_follow(b, found, may_grow) for b in then.bindings):
                return False
            slots = {k for k, result in enumerate(then.results) if result in found}
            inner = otherwise
        case Loop(_, initial, inner) as loop:
            slots = {k for k, value in enumerate(initial) if value in found}
            found.update(loop.carried[k] for k in slots)
        case Parallel(_, outputs, inner) as parallel:
            slots = {
                k for k, o in enumerate(outputs) if isinstance(o, InPlace) and o.initial in found
            }
            found.update(parallel.updated[k] for k in slots)
        case _:
            return False
    found.update(binding.results[k] for k in slots)
    return _passes(inner, slots, found, may_grow)


def only_loaded(region: Region, array: Var, apart_from: Collection[Binding] = ()) -> bool:
    """Whether the region does nothing with an array but load its elements."""
    return array not in region.results and not any(
        array in operands(binding.operation) or any(array in r.results for r in binding.regions)
        for binding in region.walk()
        if array in binding.uses and type(binding.operation) is not Load
        if binding not in apart_from
    )


def sole_store(parallel: Parallel, slot: int) -> Binding | None:
    """The store of an `InPlace` output, if each iteration makes just that one, and last."""
    array, body = parallel.updated[slot], parallel.body
    store = next((b for b in body.bindings if body.results[slot] in b.results), None)
    if not (store and isinstance(store.operation, Store) and store.operation.array is array):
        return None
    if store.operation.combine:
        return None
    for binding in body.walk():
        if array not in binding.uses and store.results[0] not in binding.uses:
            continue
        direct = operands(binding.operation)
        other_use = array in direct and not (
            binding is store or isinstance(binding.operation, Load)
        )
        if other_use or store.results[0] in direct:
            return None
    return store


def moving(array: Var, subscripts: Shape) -> Shape:
    """The subscripts, without those of dimensions that are 1 long."""
    *whole, last = subscripts
    spans_several = squeezed(array.shape[len(whole) :])
    return *(at for at, n in zip(whole, array.shape, strict=False) if n != ONE), *[last] * bool(
        spans_several
    )


def leading(array: Var, subscripts: Shape) -> int:
    """Which of the subscripts steps through memory one element at a time."""
    return next(
        (k for k, n in enumerate(array.shape[: len(subscripts)]) if n != ONE), len(subscripts) - 1
    )
