"""Make one parallel form of a perfect nest, and a map of a form that stores every element once."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from m2cuda.analysis.accesses import sole_store
from m2cuda.analysis.cost import work
from m2cuda.ir.atoms import ONE, Atom, Linear, Var, constant, variables
from m2cuda.ir.primitives import identity
from m2cuda.ir.rewrite import Rewriter, builder_for
from m2cuda.ir.values import (
    Apply,
    Binding,
    Collect,
    Fold,
    Function,
    InPlace,
    Literal,
    Load,
    Operation,
    Output,
    Parallel,
    Region,
    Require,
    Store,
)

_CHEAP = 150  # instructions ahead of an inner loop that each of its iterations can redo


def flatten(function: Function) -> Function:
    return _Flattener(builder_for(function)).if_affected(function)


class _Flattener(Rewriter):
    def changes(self, binding: Binding) -> bool:
        form = binding.operation
        return isinstance(form, Parallel) and bool(_flattened(form) or _may_cover(form))

    def rewrite(self, binding: Binding) -> Sequence[Atom]:
        parallel = binding.operation
        if isinstance(parallel, Parallel):
            while flat := _flattened(parallel):
                parallel = flat
            parallel = self._with_maps(parallel)
            if parallel is binding.operation and not parallel.body.has_loops:
                return self.unchanged(binding)
            binding = replace(binding, operation=parallel)
        return super().rewrite(binding)

    def _with_maps(self, parallel: Parallel) -> Parallel:
        """Then the array's old contents, often zeros, die, and its readers can fuse with it."""
        for slot, array in parallel.updated.items():
            store = sole_store(parallel, slot)
            if store and (order := covering_order(self, parallel.box, store.operation)):
                keeps_order = order == list(parallel.indices)
                # Changing the order of iterations would change other maps, and the first error.
                is_free = not parallel.body.has_effects and not any(
                    isinstance(o, Collect) for o in parallel.outputs
                )
                if keeps_order or is_free:
                    output = parallel.outputs[slot]
                    assert isinstance(output, InPlace)
                    self.renamed[array] = self.array(output.initial)
                    return self._with_maps(_as_map(parallel, slot, store, order))
        return parallel


def _may_cover(form: Parallel) -> bool:
    """Whether one of its arrays is stored to at the indices themselves."""
    stores = (sole_store(form, slot) for slot in form.updated)
    return any(
        {at.variable for at in store.operation.subscripts}.issuperset(form.indices)
        for store in stores
        if store and isinstance(store.operation, Store)
    )


def covering_order(
    rewriter: Rewriter, box: Mapping[Var, Linear], store: Operation
) -> list[Var] | None:
    """The indices, as the subscripts have them, if the stores cover the array exactly."""
    assert isinstance(store, Store)
    build, order = rewriter.build, []
    extents = {index: rewriter.index(extent) for index, extent in box.items()}
    shape = build.folded(rewriter.shape(store.array.shape), len(store.subscripts))
    for subscript, length in zip(store.subscripts, shape, strict=True):
        if length != ONE:
            index = subscript.variable
            if index not in extents or not build.facts.same(extents.pop(index), length):
                return None
            order.append(index)
    return None if extents else order


def _as_map(parallel: Parallel, slot: int, binding: Binding, order: list[Var]) -> Parallel:
    body, store = parallel.body, binding.operation
    assert isinstance(store, Store)
    extents = parallel.box
    outputs, results = list(parallel.outputs), list(body.results)
    outputs[slot], results[slot] = Collect(store.array.shape), store.value
    arrays = (array for k, array in parallel.updated.items() if k != slot)
    bindings = tuple(other for other in body.bindings if other is not binding)
    region = Region((*order, *arrays), bindings, tuple(results), body.spans)
    return Parallel(tuple(extents[index] for index in order), tuple(outputs), region)


def _flattened(outer: Parallel) -> Parallel | None:
    """The inner index comes first, so that column order is still the order of the source."""
    body = outer.body
    if not body.bindings:
        return None
    *before, last = body.bindings
    inner = last.operation
    if not isinstance(inner, Parallel) or not body.uses.issuperset(variables(inner.extents)):
        return None
    updated = set(outer.updated.values())
    is_pure = all(
        isinstance(b.operation, (Apply, Load, Literal, Require)) and updated.isdisjoint(b.uses)
        for b in before
    )
    if (
        not is_pure
        or work(Region((), tuple(before), ())) > _CHEAP
        or not updated.isdisjoint(inner.body.uses)
    ):
        return None
    if len(body.results) != len(last.results) or set(body.results) != set(last.results):
        return None
    slots = [last.results.index(result) for result in body.results]
    if not all(_continues(outer, k, inner.outputs[slot]) for k, slot in enumerate(slots)):
        return None
    arrays = (inner.updated[slots[k]] for k in outer.updated)
    region = Region(
        (*inner.indices, *outer.indices, *arrays),
        (*before, *inner.body.bindings),
        tuple(inner.body.results[slot] for slot in slots),
        body.spans | inner.body.spans,
    )
    return Parallel((*inner.extents, *outer.extents), outer.outputs, region)


def _continues(outer: Parallel, slot: int, inner: Output) -> bool:
    """Whether the inner output does nothing but carry on the outer one."""
    match outer.outputs[slot]:
        case InPlace():
            return inner == InPlace(outer.updated[slot])
        case Fold("last") as fold:
            return inner == fold
        case Fold(operator, initial):
            # A sum that starts from 0 is never -0, so its parts may start from 0 too.
            is_sum = operator == "add" and initial == constant(0, initial.element)
            starts = identity(operator, initial.element), *[initial] * is_sum
            return any(inner == Fold(operator, start) for start in starts)
    return False
