"""One subscript of an indexing expression, whatever it was written as."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from m2cuda.frontend.context import Context, Progression
from m2cuda.frontend.masks import find, last_true
from m2cuda.frontend.values import All, Value, shape_of
from m2cuda.ir.atoms import ONE, ZERO, Atom, Linear, Shape, constant
from m2cuda.ir.elements import Element
from m2cuda.ir.whole import whole

_IDENTIFIER = "MATLAB:badsubscript"


@dataclass(frozen=True)
class Subscript:
    """`at(k)` is the 0-based position that element k of the subscript selects.

    `reach()` is the extent that holds all positions. If the positions are data, that takes a pass
    over them, and a read had better check each in `at`. `distinct` if no position repeats.
    """

    shape: Shape
    count: Linear
    at: Callable[[Linear], Linear]
    reach: Callable[[], Linear]
    distinct: bool = True
    is_data: bool = False


def folded(context: Context, array: Atom, count: int) -> Shape:
    """The extents that `count` subscripts see: the last one spans all the rest."""
    return context.build.folded(shape_of(array, count), count)


def is_colon(context: Context, value: Value) -> bool:
    return isinstance(value, All) or context.known_text(value) == ":"


def subscript(context: Context, value: Value, extent: Linear) -> Subscript:
    """Checks that the positions are whole and positive, but not that they are within `extent`."""
    if is_colon(context, value):
        return Subscript((extent, ONE), extent, lambda k: k, lambda: extent)
    given = context.numeric(value)
    if given.element is Element.LOGICAL:
        return _from_mask(context, given, extent)
    if given.element is Element.CHAR and not given.shape:
        is_number = context.call("ne", given, context.text(":"))
        context.supports(is_number, "':' as a subscript that is chosen at run time", "write 1:n")
    if not given.shape:
        position = _position(context, given)
        return Subscript((ONE, ONE), ONE, lambda _: position, lambda: position + 1)
    if progression := context.progressions.get(given):
        return _from_progression(context, progression, given.shape)
    return _from_data(context, given)


def check_within(context: Context, reach: Linear, extent: Linear, dimension: str) -> None:
    context.check(
        context.build.at_most(reach, extent),
        f"index %d is out of range: the array has %d {dimension}",
        "check the subscript, and the bounds of the loops around it",
        reach,
        extent,
        identifier=_IDENTIFIER,
    )


def _position(context: Context, number: Atom, unless: Atom | None = None) -> Linear:
    build = context.build
    if number.element.is_complex:  # by its type; as after `ifft`, the value may be real
        is_real = build.apply("eq", build.apply("imag", number), constant(0, number.element.real))
        context.check(
            is_real, "a subscript cannot be complex", "if it is i or j, assign that variable first"
        )
    number = context.double(number)
    message = "index %.17g is out of range: it must be a whole number from 1 to the size"
    hint = "subscripts start at 1; round one that is computed"

    def check(condition: Atom) -> None:
        condition = build.either(unless, condition) if unless else condition
        context.check(condition, message, hint, number, identifier=_IDENTIFIER)

    check(build.apply("is_index", number))
    position = build.index("floor_index", number) - 1
    check(build.at_most(ZERO, position))
    return position


def _from_progression(context: Context, values: Progression, shape: Shape) -> Subscript:
    build, count = context.build, values.count
    is_empty = build.equal(count, ZERO)
    first = _position(context, values.start, unless=is_empty)
    step = whole(build, values.step)
    if step is None:
        steps_well = build.either(build.at_most(count, ONE), build.apply("is_index", values.step))
        hint = "use a whole step in a range of subscripts"
        context.check(
            steps_well,
            "index %.17g is not a whole number",
            hint,
            build.apply("add", values.start, values.step),
            identifier=_IDENTIFIER,
        )
        step = build.index("floor_index", values.step)
    stride = step

    def at(k: Linear) -> Linear:
        return first + build.index("imul", k, stride)

    last = at(count - 1)
    if build.facts.nonnegative(stride):
        highest = _unless_empty(context, last + 1, count)
    else:
        _position(context, context.double(last + 1), unless=is_empty)
        highest = build.index("imax", first, last) + 1 if stride.terms else first + 1
        highest = build.choose(is_empty, ZERO, highest)
    return Subscript(shape, count, at, lambda: highest)


def _unless_empty(context: Context, reach: Linear, count: Linear) -> Linear:
    """0 if `count` is, else `reach`, in terms that show its range: `max(n-2, 0) + 1` is `n - 1`."""
    build = context.build
    filled = build.at_most(ONE, count)
    with build.inside(build.where(filled)):
        reach = build.facts.simplest(reach)
    return build.choose(filled, reach, ZERO)


def _from_data(context: Context, given: Atom) -> Subscript:
    build, count = context.build, context.numel(given)

    def at(k: Linear) -> Linear:
        return _position(context, context.element(given, k))

    def reach() -> Linear:
        highest = build.fold(
            (count,), "max", context.double(0), lambda k: context.double(at(k[0]) + 1)
        )
        return build.index("floor_index", highest)

    return Subscript(given.shape, count, at, reach, distinct=False, is_data=True)


def _from_mask(context: Context, mask: Atom, extent: Linear) -> Subscript:
    found = find(context, mask)

    def at(k: Linear) -> Linear:
        return context.build.index("floor_index", context.element(found, k)) - 1

    return Subscript(
        shape_of(found), context.numel(found), at, lambda: last_true(context, mask, extent)
    )
