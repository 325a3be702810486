"""Rules that simplify a scalar operation as it is built. None changes a result, unless noted."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias, cast

from m2cuda.ir.atoms import FALSE, ONE, TRUE, ZERO, Atom, Const, Linear, Var, as_index, constant
from m2cuda.ir.elements import Element
from m2cuda.ir.primitives import evaluate, identity
from m2cuda.ir.values import Apply, FoldOperator
from m2cuda.ir.whole import derived, whole

if TYPE_CHECKING:
    from m2cuda.ir.scalars import ScalarBuilder

Arguments: TypeAlias = tuple[Atom, ...]
Rule: TypeAlias = Callable[["ScalarBuilder", str, Arguments, Element], Atom | None]
_RULES: dict[str, Rule] = {}
_LARGEST_EXPANDED_POWER = 8


def simplify(build: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    """Something simpler that equals the operation, whose type is `to`."""
    rule = _RULES.get(name)
    return (
        evaluate(name, arguments, to)
        or (rule(build, name, arguments, to) if rule else None)
        or _through_choice(build, name, arguments, to)
    )


def _rule(*names: str) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        _RULES.update(dict.fromkeys(names, rule))
        return rule

    return register


def _through_choice(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    """`255 * (c ? 1 : 0)` is `c ? 255 : 0`: arithmetic on a logical value costs nothing."""
    unknown = None
    for argument in arguments:
        if type(argument) is not Const:
            if unknown or type(argument) is Linear:
                return None
            unknown = argument
    made = unknown and b.facts.operation(unknown)
    match made.arguments if type(made) is Apply and made.name == "select" else None:
        case condition, Const() as yes, Const() as no:
            first, second = (
                evaluate(name, [case if a is unknown else a for a in arguments], to)
                for case in (yes, no)
            )
            if first and second:
                return b.select(condition, first, second)
    return None


def _is(atom: Atom, value: float) -> bool:
    return isinstance(atom, Const) and atom == constant(value, atom.element)


@_rule("add", "mul", "min", "max", "wrapping_add", "bitand_", "bitor_", "bitxor_")
def _drop_identity(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    left, right = arguments
    if to.is_complex and (name != "add" or left.element is not right.element):
        return None
    if type(left) is Var and type(right) is Var:
        return None
    neutral = identity(cast(FoldOperator, name), to)
    return left if right == neutral else right if left == neutral else None


@_rule("neg")
def _negate(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    match b.facts.operation(arguments[0]):
        case Apply("neg", (inner,)) if to.is_float:
            return inner
    return None


@_rule("sub")
def _subtract(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    return arguments[0] if _is(arguments[1], 0) and arguments[0].element is to else None


@_rule("div")
def _divide(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    top, bottom = arguments
    if isinstance(bottom, Const) and isinstance(bottom.value, float):
        fraction, exponent = math.frexp(bottom.value)
        if abs(fraction) == 0.5 and abs(exponent) < 100:  # the reciprocal is exact
            return b.apply("mul", top, constant(1 / bottom.value, bottom.element), to=to)
    match b.facts.operation(bottom):
        case Apply("sqrt", (square,)) if _is(top, 1) and not (b.exact or to.is_complex):
            return b.apply("rsqrt", square)  # a liberty
    return None


@_rule("pow")
def _power(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    base, exponent = arguments
    if not isinstance(exponent, Const) or not to.is_float or exponent.value.imag:
        return None
    power = exponent.value.real
    if power == 0.5:
        return b.apply("sqrt", base)
    # One rounding either way up to squares; beyond them it is a liberty.
    largest = 2 if b.exact else _LARGEST_EXPANDED_POWER
    if power not in range(-1 if b.exact else -2, largest + 1):
        return None
    if power == 0:
        return constant(1, to)
    if power < 0:
        return b.apply("div", constant(1, to), b.apply("pow", base, constant(-power, to)))
    if power == 1:
        return base
    half = b.apply("pow", base, constant(power // 2, to))
    square = b.apply("mul", half, half)
    return b.apply("mul", square, base) if power % 2 else square


@_rule("cast")
def _cast(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    (value,) = arguments
    if value.element is to:
        return value
    if value.element is Element.LOGICAL:
        return b.select(value, constant(1, to), constant(0, to))
    if to is Element.LOGICAL:
        return b.negate(b.apply("eq", value, constant(0, value.element)))
    match b.facts.operation(value):
        case Apply("cast", (source,)) if value.element is Element.DOUBLE:
            lossless = source.element.size < 8 or source.element is Element.INDEX
            if lossless and (to.is_float or (to.is_integer and source.element is Element.INDEX)):
                return b.cast(source, to)
    return None


@_rule("real", "imag")
def _part(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    match b.facts.operation(arguments[0]):
        case Apply("complex", (real, imaginary)):
            return real if name == "real" else imaginary
    return None


@_rule("floor", "ceil", "round", "fix")
def _rounding(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    return arguments[0] if whole(b, arguments[0]) else None


@_rule("mod")
def _modulus(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    value, divisor = (whole(b, argument) for argument in arguments)
    if value and divisor and b.facts.nonnegative(divisor - 1):
        return b.cast(b.index("imod", value, divisor), to)
    return None


@_rule("negative")
def _negative(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    return FALSE if b.facts.never_negative(arguments[0]) else None


@_rule("lt", "le", "eq")
def _compare(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    left, right = arguments
    if name != "eq":
        return _order(b, name, left, right)
    first = whole(b, left)
    second = first and whole(b, right)
    return b.equal(first, second) if first and second else None


def _order(b: ScalarBuilder, name: str, left: Atom, right: Atom) -> Atom | None:
    low, high = whole(b, left), whole(b, right)
    if low and high:
        return b.at_most(low + 1 if name == "lt" else low, high)
    # A counter against a bound that was set before it: round the bound once, outside the loop.
    counter, bound = (low, right) if low else (high and -high, left)
    if (
        counter
        and counter.terms
        and isinstance(bound, Var)
        and bound.serial < counter.terms[-1][0].serial
    ):
        limit = bound if low else b.apply("neg", bound)
        if name == "lt":
            return b.at_most(counter + 1, b.index("floor_index", b.apply("ceil", limit)))
        return b.at_most(counter, b.index("floor_index", limit))
    return None


@_rule("is_index", "is_finite", "is_nan", "is_inf")
def _classify(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    if whole(b, arguments[0]):
        return TRUE if name in ("is_index", "is_finite") else FALSE
    return None


@_rule("floor_index")
def _floor_index(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    (value,) = arguments
    if b.facts.is_index(value):
        return derived(b, value)  # not `whole`, which ends here
    return whole(b, value) or whole(b, b.apply("floor", value))


@_rule("colon_count")
def _range_length(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    start, step, stop = arguments
    first, stride = whole(b, start), whole(b, step)
    if not (first and stride and stride.fixed):
        return None
    if stride.fixed > 0:
        reach = b.index("floor_index", stop) - first
    else:
        reach = first + b.index("floor_index", b.apply("neg", stop))
    return b.index("imax", b.index("idiv", reach, Linear.of(abs(stride.fixed))) + 1, ZERO)


@_rule("not")
def _not(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    match b.facts.operation(arguments[0]):
        case Apply("not", (inner,)):
            return inner
        case Apply("nonnegative", (Linear() as value,)):
            return b.apply("nonnegative", -value - 1)
    return None


@_rule("and", "or")
def _connect(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    left, right = arguments
    if type(left) is Var and type(right) is Var:
        return left if left is right else None
    decisive, neutral = (FALSE, TRUE) if name == "and" else (TRUE, FALSE)
    if decisive in arguments:
        return decisive
    return right if left in (neutral, right) else left if right == neutral else None


@_rule("select")
def _select(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    condition, yes, no = arguments
    condition = b.facts.decide(condition)
    if isinstance(condition, Const) or yes == no:
        return no if condition == FALSE else yes
    gap = yes - no if isinstance(yes, Linear) and isinstance(no, Linear) else None
    if gap and b.facts.operation(condition) == Apply("nonnegative", (gap,)):
        return b.apply("imax", yes, no)
    if to is Element.LOGICAL and isinstance(yes, Const):
        return b.either(condition, no) if yes.value else b.both(b.negate(condition), no)
    if to is Element.LOGICAL and isinstance(no, Const):
        return b.either(b.negate(condition), yes) if no.value else b.both(condition, yes)
    return None


@_rule("nonnegative", "zero")
def _index_sign(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    value = as_index(arguments[0])
    if name == "nonnegative":
        usual = value.tightened()
    else:
        usual = value if value.terms[-1][1] > 0 else -value
    return b.facts.compare(name, value) if usual == value else b.apply(name, usual)


@_rule("imin", "imax")
def _extremum(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    left, right = map(as_index, arguments)
    for low, high in ((left, right), (right, left)):
        if b.facts.nonnegative(high - low):
            return low if name == "imin" else high
    return None


@_rule("imul")
def _product(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    left, right = map(as_index, arguments)
    if left.fixed is not None:
        return right * left.fixed
    if right.fixed is not None:
        return left * right.fixed
    in_order = left.terms[-1][0].serial <= right.terms[-1][0].serial
    return None if in_order else b.index("imul", right, left)


@_rule("idiv", "imod")
def _quotient(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    value, divisor = map(as_index, arguments)
    if divisor.fixed is not None and divisor.fixed <= 0:
        return ZERO
    parts = divided(b, value, divisor)
    return parts and parts[name == "idiv"]


def divided(b: ScalarBuilder, value: Linear, divisor: Linear) -> tuple[Linear, Linear] | None:
    """The remainder and the quotient, if they can be read off, as for `i + j*m` over `m`."""
    quotient, rest = ZERO, value
    if step := divisor.fixed:
        terms = tuple((v, factor // step) for v, factor in value.terms if factor % step == 0)
        quotient = Linear(terms, value.constant // step)
        rest = value - quotient * step
    for term, factor in value.terms:
        match b.facts.operation(Linear.of(term)):
            case Apply("imul", (Linear() as left, Linear() as right)):
                pairs = (left, right), (right, left)
                if other := next((x for x, y in pairs if b.facts.same(y, divisor)), None):
                    quotient, rest = quotient + other * factor, rest - Linear.of(term) * factor
    if b.facts.nonnegative(rest) and b.facts.nonnegative(divisor - rest - 1):
        return rest, quotient
    for turn in (1, -1):  # just past an end, as in `mod(-1, n)`
        near = rest - divisor * turn
        is_near = not (near if turn > 0 else rest).terms
        if is_near and b.facts.nonnegative(near) and b.facts.nonnegative(divisor - near - 1):
            return near, quotient + turn
    return None


@_rule("stretch")
def _stretch(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    at, extent = map(as_index, arguments)
    if extent == ONE or at == ZERO:
        return ZERO
    if b.facts.differ(extent, ONE) or b.facts.nonnegative(extent - at - 1):
        return at
    match b.facts.operation(at):
        # An expanded result is 1 long only if its operands are.
        case Apply("stretch", (inner, Linear() as outer)) if _expands_to(b, extent, outer):
            return b.apply("stretch", inner, extent)
    return None


def _expands_to(b: ScalarBuilder, extent: Linear, result: Linear) -> bool:
    """Whether `result` is the extent of an implicit expansion in which `extent` took part."""
    match b.facts.operation(result):
        case Apply("expand", (Linear() as left, Linear() as right)) if extent != result:
            return _expands_to(b, extent, left) or _expands_to(b, extent, right)
    return extent == result


@_rule("expand")
def _expand(b: ScalarBuilder, name: str, arguments: Arguments, to: Element) -> Atom | None:
    left, right = map(as_index, arguments)
    if right == ONE or b.facts.differ(left, ONE) or _expands_to(b, right, left):
        return left
    # Both are checked to be equal or 1, so it does not matter which of them is tested.
    if left == ONE or b.facts.differ(right, ONE) or _expands_to(b, left, right):
        return right
    return left if b.facts.same(left, right) else None
