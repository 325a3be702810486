"""The matrix products in a parallel form: the inner sums that a library could compute ahead of it.

Such a sum runs over one index, of two factors. One factor moves with an index of the nest that the
other ignores, the row, and the other likewise with the column. Any further indices are pages.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import dropwhile

from m2cuda.analysis.cost import elements
from m2cuda.ir.atoms import TRUE, Atom, Const, Linear, Shape, Var, squeezed, variables
from m2cuda.ir.values import (
    Apply,
    Binding,
    Collect,
    Fold,
    InPlace,
    Load,
    Operation,
    Parallel,
    Region,
    Require,
    Store,
)

_FEWEST_LINES = 8  # with fewer rows or columns, memory sets the pace and a fused kernel is better
_FEWEST_TERMS = 1 << 18


@dataclass(frozen=True)
class Factor:
    """`value` computes it, without the conjugation, from the product's `indices`."""

    value: Region
    own: Var  # the row or the column
    has_pages: bool
    conjugate: bool
    load: Load  # an array as large as the factor
    is_view: bool  # it is that load, and each index steps through the array evenly


@dataclass(frozen=True)
class Product:
    sum: Binding
    indices: tuple[Var, ...]  # the inner one, the row, the column and the pages
    extents: Shape
    around: Shape  # the extents of the whole nest, which may have indices that the sum ignores
    left: Factor
    right: Factor
    negated: bool

    @property
    def initial(self) -> Atom:
        form = self.sum.operation
        assert isinstance(form, Parallel) and isinstance(form.outputs[0], Fold)
        return form.outputs[0].initial


@dataclass(frozen=True)
class Epilogue:
    """All that a map does to its product: add a column, then take the maximum with zero."""

    bias: Var | None
    rectifies: bool


def products_in(form: Parallel) -> list[Product]:
    # A load that comes after a check cannot move ahead of it.
    if not form.body.has_loops or form.body.has_effects:
        return []
    return list(_Nest(form).products(form, {}))


def epilogue_of(form: Parallel, product: Product) -> Epilogue | None:
    """If the form is no more than that."""
    is_map = len(form.outputs) == 1 and isinstance(form.outputs[0], Collect)
    if not is_map or form.indices != product.indices[1:] or product.negated:
        return None
    nest, (total,), (value,) = _Nest(form), product.sum.results, form.body.results
    added = [] if _is_zero(product.initial) else [product.initial]
    if value is total and not added:
        return Epilogue(None, False)
    if total.element.is_complex:
        return None
    rectifies = False
    match nest.operation(value):
        case Apply("max", (first, second)) if _is_zero(first) or _is_zero(second):
            value, rectifies = second if _is_zero(first) else first, True
    match nest.operation(value):
        case Apply("add", (first, second)) if total in (first, second):
            value, added = total, [*added, second if first is total else first]
    if value is not total:
        return None
    match [nest.operation(term) for term in added]:
        case []:
            return Epilogue(None, rectifies)
        case [Load(array, (at, *others), inside)] if (
            inside == TRUE
            and at.variable is form.indices[0]
            and all(other.fixed == 0 for other in others)
            and array.element is total.element
            and array not in nest.inside
            and len(squeezed(array.shape)) == 1
        ):
            return Epilogue(array, rectifies)
    return None


def keeps_products(around: Sequence[Operation], load: Load) -> bool:
    """Whether a product would still be found, were it computed in the place of this load."""
    nest = list(dropwhile(lambda operation: not isinstance(operation, Parallel), around))
    forms = [o for o in nest if isinstance(o, Parallel) and _stores_each_iteration(o)]
    if len(forms) < len(nest) or any(form.body.has_effects for form in forms):
        return False
    indices = {index for form in forms for index in form.indices}
    # What is computed outside the nest is the same in all its iterations.
    known = indices.union(forms[0].body.uses if forms else variables(load.subscripts))
    is_direct = load.inside == TRUE and len(load.subscripts) == len(load.array.shape)
    return is_direct and known.issuperset(variables(load.subscripts))


def _stores_each_iteration(form: Parallel) -> bool:
    """Then an array over its iterations takes no more memory than the program did."""
    return any(isinstance(output, (Collect, InPlace)) for output in form.outputs)


def _is_zero(value: Atom) -> bool:
    return isinstance(value, Const) and value.value == 0


class _Nest:
    def __init__(self, form: Parallel) -> None:
        self.bindings = form.body.walk()
        self.definitions = {result: b for b in self.bindings for result in b.results}
        regions = (form.body, *(region for b in self.bindings for region in b.regions))
        self.inside = {*self.definitions, *(p for region in regions for p in region.parameters)}
        stores = (b.operation for b in self.bindings if isinstance(b.operation, Store))
        self.stored = [variable for store in stores for variable in variables(store.subscripts)]

    def operation(self, value: Atom) -> Operation | None:
        binding = self.definitions.get(value) if isinstance(value, Var) else None
        return binding.operation if binding else None

    def products(self, form: Parallel, around: Mapping[Var, Linear]) -> Iterator[Product]:
        if not (_stores_each_iteration(form) and self._is_invariant(*form.extents)):
            return
        box = {**form.box, **around}
        for binding in form.body.bindings:
            match binding.operation:
                case Parallel((length,), (Fold("add"),), body) if self._is_invariant(length):
                    if product := self._product(binding, body, length, box):
                        yield product
                case Parallel() as inner:
                    yield from self.products(inner, box)

    def _product(
        self, total: Binding, body: Region, length: Linear, box: Mapping[Var, Linear]
    ) -> Product | None:
        (inner,), (term,) = body.parameters, body.results
        term, negated = self._without("neg", term)
        match self.operation(term):
            case Apply("sub", (start, subtracted)) if _is_zero(start):
                term, negated = subtracted, not negated
        product = self.operation(term)
        if not (isinstance(product, Apply) and product.name == "mul"):
            return None
        first, second = product.arguments
        moves = {factor: self._reached([factor]) for factor in (first, second)}
        # In the order of memory, so that the result is read as it lies.
        order = [i for i in dict.fromkeys([*self.stored, *box]) if i in box]
        order = [i for i in order if i in moves[first] | moves[second]]
        lines = [i for i in order if box[i].terms or box[i].constant >= _FEWEST_LINES]
        row = next((i for i in lines if i in moves[first] - moves[second]), None)
        column = next((i for i in lines if i in moves[second] - moves[first]), None)
        if row is None or column is None or not term.element.is_float:
            return None
        if order.index(column) < order.index(row):
            first, second, row, column = second, first, column, row
        indices = inner, row, column, *(i for i in order if i not in (row, column))
        extents = length, *(box[i] for i in indices[1:])
        left, right = self._factor(first, row, indices), self._factor(second, column, indices)
        if not (left and right) or elements(extents) < _FEWEST_TERMS:
            return None
        return Product(total, indices, extents, (*box.values(),), left, right, negated)

    def _factor(self, value: Atom, own: Var, indices: tuple[Var, ...]) -> Factor | None:
        value, conjugate = self._without("conj", value)
        reached = self._reached([value])
        bindings = tuple(b for b in self.bindings if not reached.isdisjoint(b.results))
        region = Region(indices, bindings, (value,))
        if region.has_loops or not self.inside.isdisjoint(region.uses):
            return None
        if region.has(Require):
            return None
        has_pages = not reached.isdisjoint(indices[3:])
        spanned = {indices[0], own, *(indices[3:] if has_pages else ())}
        # A factor that is made from less data, as in a convolution, may be too large to store.
        for load in (b.operation for b in reversed(bindings) if isinstance(b.operation, Load)):
            if spanned <= self._reached(load.subscripts) and not _slides(load.subscripts, spanned):
                is_view = (
                    self.operation(value) is load
                    and load.inside == TRUE
                    and self._is_invariant(load.array)
                    and all(self._steps_evenly(at, spanned) for at in load.subscripts)
                )
                return Factor(region, own, has_pages, conjugate, load, is_view)
        return None

    def _without(self, name: str, value: Atom) -> tuple[Atom, bool]:
        operation = self.operation(value)
        if isinstance(operation, Apply) and operation.name == name:
            return operation.arguments[0], True
        return value, False

    def _is_invariant(self, *values: Atom) -> bool:
        return self.inside.isdisjoint(variables(values))

    def _reached(self, values: Iterable[Atom]) -> set[Var]:
        """The variables of the nest that the values are computed from."""
        found, pending = set[Var](), variables(values)
        while pending:
            variable = pending.pop()
            if variable in self.inside and variable not in found:
                found.add(variable)
                pending += self.definitions[variable].uses if variable in self.definitions else ()
        return found

    def _steps_evenly(self, subscript: Linear, indices: set[Var]) -> bool:
        for term, factor in subscript.terms:
            match self.operation(term):
                case Apply("stretch", (Linear() as at, by)) if self._is_invariant(by):
                    is_even = self._steps_evenly(at, indices)
                case Apply("imul", (Linear() as a, Linear() as b)):
                    moving = b if self._is_invariant(a) else a
                    is_even = any(map(self._is_invariant, (a, b)))
                    is_even = is_even and self._steps_evenly(moving, indices)
                case _:
                    is_even = term in indices
            if term in self.inside and not (is_even and factor > 0):
                return False
        return True


def _slides(subscripts: Shape, indices: set[Var]) -> bool:
    return any(sum(t in indices and abs(f) == 1 for t, f in at.terms) > 1 for at in subscripts)
