"""Constant filters that are a column times a row, and so take m + n products and not m * n."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count
from math import isfinite, lcm

from m2cuda.ir.atoms import TRUE, Atom, Const, Linear, Shape, Var, fixed_count, fixed_shape
from m2cuda.ir.builder import Builder
from m2cuda.ir.elements import Element
from m2cuda.ir.primitives import convert
from m2cuda.ir.rewrite import Rewriter
from m2cuda.ir.scalars import Scope
from m2cuda.ir.values import Binding, Collect, Load, Parallel, Reshape

_SHORTEST_SIDE, _MOST_WEIGHTS = 3, 1024
_MOST_STEPS = 30_000  # bindings that are worked out for one filter


def factors(build: Builder, weights: Var, element: Element) -> tuple[Var, Var] | None:
    """The column and the row. Their products are exactly the weights, so whole numbers stay whole.

    None of the weights is 0, which some filters skip, or Inf, which meets nothing beyond the edge.
    """
    size = fixed_count(weights.shape)
    if len(weights.shape) != 2 or weights.element.is_complex or not size or size > _MOST_WEIGHTS:
        return None
    rows, columns = (extent.constant for extent in weights.shape)
    values = _values(build, weights, element) if min(rows, columns) >= _SHORTEST_SIDE else None
    if values is None:
        return None
    exact_row = _simplest(values[::rows])
    row = [_rounded(each, element) for each in exact_row]
    column = [_rounded(Fraction(each) / exact_row[0], element) for each in values[:rows]]
    if [Fraction(scale) * Fraction(weight) for scale in row for weight in column] != values:
        return None
    return (
        build.literal([Const(each, element) for each in column], fixed_shape((rows, 1))),
        build.literal([Const(each, element) for each in row], fixed_shape((1, columns))),
    )


def _simplest(row: Sequence[float]) -> list[Fraction]:
    """The multiple with the fewest digits, whose greatest magnitude is from 1 to 2.

    The first pass then works at the scale of the result, and underflows only where that does.
    """
    greatest = Fraction(max(map(abs, row)))
    ratios = [Fraction(each) / greatest for each in row]
    whole = lcm(*(ratio.denominator for ratio in ratios))
    return [ratio * whole / (1 << whole.bit_length() - 1) for ratio in ratios]


def _rounded(number: Fraction, element: Element) -> float:
    """0 if it is too large, which no product then matches."""
    fits = abs(number) <= sys.float_info.max
    return _weight(convert(float(number), element)) if fits else 0.0


def _weight(value: Atom) -> float:
    """0 unless it is a finite constant."""
    number = float(value.value.real) if isinstance(value, Const) else 0.0
    return number if isfinite(number) else 0.0


def _values(build: Builder, array: Var, element: Element) -> list[float] | None:
    """In column order."""
    found, evaluator = [], _Evaluator(build, count())
    with build.inside(Scope(build.scope, repeats=True)):  # there, short sums are written out
        for at in range(fixed_count(array.shape) or 0):
            value = evaluator.element(array, (Linear.of(at),))
            found.append(_weight(build.cast(value, element)))
            if not found[-1]:
                return None
    return found


class _Evaluator(Rewriter):
    """Works out an element of a map, and those of the maps that it reads. All count `steps`."""

    def __init__(self, build: Builder, steps: Iterator[int]) -> None:
        super().__init__(build)
        self.steps = steps

    def element(self, array: Var, subscripts: Shape) -> Atom:
        build = self.build
        offset = build.offset(subscripts, array.shape)
        is_within = offset.fixed in range(fixed_count(array.shape) or 0)
        match build.facts.operation(array) if is_within else None:
            case Reshape(source):
                return self.element(source, (offset,))
            case Parallel(extents, (Collect(),), body) if not body.has_effects:
                return _Evaluator(build, self.steps).inline(body, build.split(offset, extents))[0]
        return build.load(array, subscripts)

    def rewrite(self, binding: Binding) -> Sequence[Atom]:
        load, has_time = binding.operation, next(self.steps) < _MOST_STEPS
        if isinstance(load, Load) and load.inside == TRUE and has_time:
            return [self.element(self.array(load.array), self.shape(load.subscripts))]
        return super().rewrite(binding)
