"""The colon operator."""

from __future__ import annotations

from dataclasses import dataclass

from m2cuda.frontend.classes import arithmetic_class, convert
from m2cuda.frontend.context import Context, Progression
from m2cuda.frontend.values import Value
from m2cuda.ir.atoms import ONE, ZERO, Atom, Linear, constant
from m2cuda.ir.elements import Element
from m2cuda.ir.primitives import INDEX_LIMIT
from m2cuda.ir.values import Fault
from m2cuda.ir.whole import whole


@dataclass(frozen=True)
class Range:
    progression: Progression
    stop: Atom
    element: Element

    def at(self, context: Context, position: Linear) -> Atom:
        return convert(context, term(context, self.progression, position), self.element)


def term(context: Context, progression: Progression, position: Linear) -> Atom:
    build = context.build
    start, step = whole(build, progression.start), whole(build, progression.step)
    if start and step and step.fixed is not None and abs(step.fixed) < 256:
        return context.double(start + position * step.fixed)
    steps = build.apply("mul", build.cast(position, progression.step.element), progression.step)
    return build.apply("add", progression.start, steps)


def colon(context: Context, start: Value, step: Value | None, stop: Value) -> Range:
    build = context.build
    given = [context.numeric(bound) for bound in (start, step or context.double(1), stop)]
    element = arithmetic_class(context, *(bound.element.real for bound in given))
    if given[0].element is given[2].element is Element.CHAR:
        element = Element.CHAR
    working = element if element.is_float else Element.DOUBLE
    # An empty bound gives an empty range; of any other array, the first element counts.
    present = build.both(*(build.at_most(ONE, context.numel(bound)) for bound in given))
    first, stride, last = build.branch(
        present,
        lambda: [build.cast(context.real(context.element(x, ZERO)), working) for x in given],
        lambda: [constant(value, working) for value in (1, 1, 0)],
    )
    if element.is_integer:
        for bound in (first, stride, last):
            message = (
                f"a range of {element} is supported for whole numbers up to 2^44, not for %.17g"
            )
            context.check(build.apply("is_index", bound), message, "use a range of doubles", bound)
    return Range(Progression(first, stride, _count(context, first, stride, last)), last, element)


def _count(context: Context, start: Atom, step: Atom, stop: Atom) -> Linear:
    build = context.build
    has_nan = build.either(*(build.apply("is_nan", bound) for bound in (start, step, stop)))
    hint = "check how its bounds are computed"
    message = "a range with NaN in it is not supported"
    context.require(build.negate(has_nan), Fault(build.span, message, hint, refusal=True))
    return build.index("colon_count", start, step, stop)


def range_array(context: Context, values: Range) -> Atom:
    build, progression = context.build, values.progression
    count = progression.count
    if build.facts.magnitude(count) > 16 * INDEX_LIMIT:
        possible = build.at_most(count, Linear.of(INDEX_LIMIT))
        context.check(possible, "this range has too many elements", "check its bounds and its step")

    def element(at: Linear) -> Atom:
        value = values.at(context, at)
        if not value.element.is_float or whole(build, value):
            return value
        # Rounding must not carry the last element past the end.
        rising = build.apply("lt", constant(0, value.element), progression.step)
        beyond = build.apply("lt", values.stop, value), build.apply("lt", value, values.stop)
        return build.select(build.select(rising, *beyond), values.stop, value)

    array = context.map((ONE, count), lambda at: element(at[1]))
    if array.shape and values.element is Element.DOUBLE:
        context.progressions[array] = progression
    return array
