"""The integer form of a double that is known to be whole.

MATLAB computes subscripts in doubles. The doubles stay as written; where one is used as a
subscript, a size or in a comparison, its integer form takes over, and the double often dies.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from m2cuda.ir.atoms import Atom, Const, Linear, as_index
from m2cuda.ir.elements import Element
from m2cuda.ir.primitives import EXACT_LIMIT, INDEX_LIMIT
from m2cuda.ir.values import Apply

if TYPE_CHECKING:
    from m2cuda.ir.scalars import ScalarBuilder

_DEPTH = 10
# The product of a stride and a position up to these is within the limit of an index.
LARGEST_STRIDE, LARGEST_POSITION = 1 << 16, 1 << 28


def whole(build: ScalarBuilder, value: Atom, depth: int = _DEPTH) -> Linear | None:
    """An index that equals `value`, apart from the sign of zero, if there is provably one."""
    if value.element is not Element.DOUBLE:
        return None
    if isinstance(value, Const):
        number = value.value.real
        return Linear.of(int(number)) if abs(number) <= EXACT_LIMIT and number % 1 == 0 else None
    if form := derived(build, value, depth):
        return form
    return build.index("floor_index", value) if build.facts.is_index(value) else None


def derived(build: ScalarBuilder, value: Atom, depth: int = _DEPTH) -> Linear | None:
    """The same, but only from the forms of its operands."""
    form = _from_definition(build, value, depth - 1) if depth else None
    is_exact = form and build.facts.magnitude(form) <= EXACT_LIMIT  # the double was not rounded
    return form if is_exact else None


def _from_definition(build: ScalarBuilder, value: Atom, depth: int) -> Linear | None:
    def both(left: Atom, right: Atom) -> tuple[Linear, Linear] | None:
        second = whole(build, right, depth)
        first = second and whole(build, left, depth)
        return (first, second) if first and second else None

    match build.facts.operation(value):
        case Apply("cast", (Linear() as index,)):
            return index
        case Apply("cast", (source,)) if not source.element.is_float and source.element.size < 8:
            return as_index(build.cast(source, Element.INDEX))
        case Apply("neg", (source,)) if form := whole(build, source, depth):
            return -form
        case Apply("abs", (source,)) if form := whole(build, source, depth):
            return build.index("imax", form, -form)
        case Apply("add" | "sub" as name, (left, right)) if pair := both(left, right):
            return pair[0] + pair[1] if name == "add" else pair[0] - pair[1]
        case Apply("min" | "max" as name, (left, right)) if pair := both(left, right):
            return build.index(f"i{name}", *pair)
        case Apply("select", (condition, yes, no)) if pair := both(yes, no):
            return as_index(build.select(condition, *pair))
        case Apply("mul", (left, right)) if pair := both(left, right):
            size = build.facts.magnitude(pair[0]) * build.facts.magnitude(pair[1])
            fits = (
                not (pair[0].terms and pair[1].terms)
                or size <= INDEX_LIMIT
                or _are_moderate(build, *pair)
                or _are_moderate(build, *pair[::-1])
            )
            return build.index("imul", *pair) if fits else None
        case Apply("floor" | "ceil" as name, (quotient,)):
            return _rounded_quotient(build, name, quotient, depth) or whole(build, quotient, depth)
    return None


def _are_moderate(build: ScalarBuilder, stride: Linear, position: Linear) -> bool:
    limits = (stride, LARGEST_STRIDE), (position, LARGEST_POSITION)
    return all(build.facts.nonnegative(x * sign + most) for x, most in limits for sign in (1, -1))


def _rounded_quotient(build: ScalarBuilder, name: str, value: Atom, depth: int) -> Linear | None:
    match build.facts.operation(value):
        case Apply("div", (top, Const(float(divisor)))):
            pass
        case Apply("mul", (top, Const(float(scale)))) if scale in (0.5, 0.25, 0.125, 0.0625):
            divisor = 1 / scale
        case _:
            return None
    form = whole(build, top, depth)
    if not form or not 1 <= divisor <= INDEX_LIMIT or divisor % 1:
        return None
    step = int(divisor)
    return build.index("idiv", form + (step - 1 if name == "ceil" else 0), Linear.of(step))
