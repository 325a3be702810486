"""Operations on the bits of numbers."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, reduce

from m2cuda.frontend.classes import arithmetic_class, compare
from m2cuda.frontend.context import Context
from m2cuda.frontend.expansion import elementwise
from m2cuda.frontend.intrinsics.conversion import named_class
from m2cuda.frontend.intrinsics.operators import require_real
from m2cuda.frontend.intrinsics.registry import intrinsic
from m2cuda.frontend.values import Value, shape_of
from m2cuda.ir.atoms import ONE, ZERO, Atom, Linear, Shape, constant
from m2cuda.ir.elements import Element


class _Words:
    """The class of a result, and the integer class in which its bits are worked on."""

    def __init__(self, context: Context, name: str, assumed: Value | None, *values: Value) -> None:
        require_real(context, name, *values)
        kinds = {context.numeric(value).element for value in values}
        self._context, self._name = context, name
        is_flag = kinds == {Element.LOGICAL} and len(values) > 1
        self._result = Element.LOGICAL if is_flag else arithmetic_class(context, *kinds)
        self.working = self._result if self._result.is_integer else Element.UINT64
        if assumed is not None:
            self.working = named_class(context, assumed)
            fits = self._result is self.working or not self._result.is_integer
            if not (fits and self.working.is_integer):
                message = f"'{name}' cannot take {self._result} values to be {self.working}"
                context.fail(message, "name an integer class, and pass doubles or that class")

    def exactly(self, x: Atom, to: Element | None = None) -> Atom:
        context, to = self._context, to or self.working
        if x.element is to:
            return x
        integer = context.build.cast(x, to)
        message = f"'{self._name}' needs whole numbers that {to} holds, not %.17g"
        context.check(compare(context, "eq", integer, x), message, "round or convert the value", x)
        return integer

    def shifted(self, word: Atom, count: Atom) -> Atom:
        return self._context.build.apply("bitshift", word, count, to=self.working)

    def bit(self, position: Atom) -> Atom:
        """The word with one bit set."""
        context, build, width = self._context, self._context.build, 8 * self.working.size
        count = self.exactly(
            context.call("minus", context.double(position), context.double(1)), Element.INT64
        )
        ends = (context.double(0), count), (count, context.double(width - 1))
        message = f"the bits of {self.working} are numbered 1 to {width}, not %g"
        is_inside = build.both(*(compare(context, "le", *pair) for pair in ends))
        context.check(is_inside, message, "the lowest bit is number 1", position)
        return self.shifted(constant(1, self.working), count)

    def each(self, function: Callable[..., Atom], *values: Value) -> Atom:
        cast = self._context.build.cast
        return elementwise(self._context, lambda *xs: cast(function(*xs), self._result), *values)


@intrinsic("bitand", "bitor", "bitxor")
def combine(
    context: Context, left: Value, right: Value, assumed: Value | None = None, *, name: str
) -> Value:
    words = _Words(context, name, assumed, left, right)
    operation = partial(context.build.apply, f"{name}_")
    return words.each(lambda x, y: operation(words.exactly(x), words.exactly(y)), left, right)


@intrinsic("bitshift")
def shift(context: Context, value: Value, count: Value, assumed: Value | None = None) -> Value:
    words = _Words(context, "bitshift", assumed, value)
    require_real(context, "bitshift", count)
    return words.each(
        lambda x, k: words.shifted(words.exactly(x), words.exactly(k, Element.INT64)), value, count
    )


@intrinsic("bitcmp")
def complement(context: Context, value: Value, assumed: Value | None = None) -> Value:
    words = _Words(context, "bitcmp", assumed, value)
    ones = constant(sum(words.working.limits), words.working)
    return words.each(lambda x: context.build.apply("bitxor_", words.exactly(x), ones), value)


@intrinsic("bitget")
def get_bit(context: Context, value: Value, position: Value, assumed: Value | None = None) -> Value:
    words, build = _Words(context, "bitget", assumed, value), context.build

    def get(x: Atom, k: Atom) -> Atom:
        return build.cast(build.apply("bitand_", words.exactly(x), words.bit(k)), Element.LOGICAL)

    return words.each(get, value, position)


@intrinsic("bitset")
def set_bit(context: Context, value: Value, position: Value, *rest: Value) -> Value:
    build, is_named = context.build, bool(rest and context.known_text(rest[-1]))
    if len(rest) > 1 + is_named:
        raise context.wrong("too many inputs for 'bitset'", "write bitset(a, bit, v, type)")
    words = _Words(context, "bitset", rest[-1] if is_named else None, value)
    wanted = rest[0] if len(rest) > is_named else context.double(1)

    def changed(x: Atom, k: Atom, is_on: Atom) -> Atom:
        bit = words.bit(k)
        on = build.apply("bitor_", words.exactly(x), bit)
        return build.select(is_on, on, build.apply("bitxor_", on, bit))

    return words.each(changed, value, position, context.call("logical", wanted))


@intrinsic("typecast")
def reinterpret(context: Context, value: Value, name: Value, model: Value | None = None) -> Value:
    """The low bytes come first."""
    build, array = context.build, context.numeric(value)
    is_like = model is not None and context.known_text(name) == "like"
    to = context.numeric(model).element if model and is_like else named_class(context, name)
    if any(not (e.is_float or e.is_integer) or e.is_complex for e in (array.element, to)):
        raise context.unsupported(f"typecast from {array.element} to {to}", "use real numbers")
    old, new, count = array.element.size, to.size, context.numel(array)
    is_list = build.either(context.call("isvector", array), build.equal(count, ZERO))
    context.check(is_list, "typecast takes only a vector", "pass x(:)")
    length = build.index("idiv", count * old, Linear.of(new))
    message = f"%d {array.element} values do not make whole {to} values"
    context.check(build.equal(length * new, count * old), message, "pad the input", count)

    def bits(position: Linear, bytes_up: Linear) -> Atom:
        word = build.apply("to_bits", context.element(array, position))
        return build.apply(
            "bitshift", word, build.cast(bytes_up * 8, Element.INT64), to=word.element
        )

    def element(at: Shape) -> Atom:
        if new < old:
            part, source = build.split(at[0], (Linear.of(old // new), count))
            word = bits(source, part * -new)
        else:
            parts = (bits(at[0] * (new // old) + k, Linear.of(k * old)) for k in range(new // old))
            word = reduce(partial(build.apply, "bitor_"), parts)
        return build.apply("from_bits", word, constant(0, to))

    rows, columns = shape_of(array)[:2]
    is_column = build.both(build.equal(columns, ONE), build.negate(build.equal(rows, ONE)))
    shape = build.choose(is_column, length, rows), build.choose(is_column, ONE, length)
    return context.reshape(context.map((length, ONE), element), shape)
