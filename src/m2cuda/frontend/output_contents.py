"""What is fixed about a result."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import reduce

from m2cuda.frontend.context import Context
from m2cuda.frontend.layout import Extents, Form, Layout, Nest, Numbers, Same, Stack, opened
from m2cuda.frontend.values import CONTENTS, Container, Unset, Value
from m2cuda.ir.atoms import Const, Linear, Var
from m2cuda.ir.contents import BLANK, Contents, Records, cell_of, either
from m2cuda.ir.signature import AnyType, AtLeast, Extent, ValueType


class OutputContents:
    def __init__(self, context: Context, maxima: Mapping[Var, int]) -> None:
        self._context = context
        self._maxima = maxima  # of the extents of the inputs that have any

    def of(self, value: Value) -> Contents:
        if isinstance(value, (Var, Const)):
            return ValueType(value.element, self._shape(value.shape))
        if not isinstance(value, Container):
            return BLANK if isinstance(value, Unset) else AnyType()
        return self._form(opened(self._context, Same(value)))

    def _form(self, form: Form) -> Contents:
        match form:
            case Same(value):
                return self.of(value)
            case Numbers(element, extents):
                return ValueType(element, self._shape(extents))
            case Nest("cell", extents, fields):
                items, shape = fields[CONTENTS], self._shape(extents)
                if isinstance(items, tuple):
                    return cell_of(shape, list(map(self._layout, items)))
                return Records("list", shape, (("f1", self._field(items)),))
            case Nest(_, extents, fields):
                members = tuple((name, self._field(items)) for name, items in fields.items())
                return Records("struct", self._shape(extents), members)
        return AnyType()

    def _field(self, items: tuple[Layout, ...] | Stack) -> Contents:
        if isinstance(items, Stack):
            return AnyType() if items.optional else self._layout(items.layout)
        if any(layout.optional for layout in items):
            return AnyType()
        return _any_of(map(self._layout, items))

    def _layout(self, layout: Layout) -> Contents:
        return _any_of(map(self._form, layout.forms.values()))

    def _shape(self, extents: Extents) -> tuple[Extent, ...]:
        return (*map(self._extent, extents), *[1] * (2 - len(extents)))

    def _extent(self, extent: Linear | None) -> Extent:
        if extent is None:
            return AtLeast()
        if not extent.terms:
            return extent.constant
        if any(variable not in self._maxima for variable, _ in extent.terms):
            return AtLeast()
        most = sum(max(factor, 0) * self._maxima[variable] for variable, factor in extent.terms)
        return AtLeast(0, max(most + extent.constant, 0))


def _any_of(options: Iterable[Contents]) -> Contents:
    first, *rest = [*options] or [BLANK]
    return reduce(either, rest, first)
