"""Random numbers. Each is a function of the key of its draw and of its place in the array."""

from __future__ import annotations

from m2cuda.frontend.context import Context
from m2cuda.frontend.elements import field_value
from m2cuda.frontend.intrinsics.creation import sizes_and_class
from m2cuda.frontend.intrinsics.registry import intrinsic
from m2cuda.frontend.streams import current_key, key_for_draw, reseed
from m2cuda.frontend.values import Container, String, Value, make_struct
from m2cuda.ir.atoms import ZERO, Atom, Shape, constant
from m2cuda.ir.elements import Element

_BELOW_ONE = 1 - 2.0**-24


def _drawn(context: Context, distribution: str, shape: Shape, element: Element) -> Atom:
    build, key = context.build, key_for_draw(context)

    def number(at: Shape) -> Atom:
        value = build.apply(distribution, key, build.cast(build.offset(at, shape), Element.UINT64))
        if element is Element.SINGLE and distribution == "uniform":  # it must not round up to 1
            value = build.apply("min", value, constant(_BELOW_ONE, Element.DOUBLE))
        return build.cast(value, element)

    return context.map(shape, number)


@intrinsic("rand", "randn")
def random_array(context: Context, *arguments: Value, name: str) -> list[Value]:
    if arguments and context.known_text(arguments[0]) in ("seed", "state", "twister"):
        if len(arguments) == 1:
            return [current_key(context)]
        _seed(context, context.call("sum", arguments[1], String("all")))
        return []
    shape, element = sizes_and_class(context, arguments, Element.DOUBLE)
    if element not in (Element.DOUBLE, Element.SINGLE):
        raise context.unsupported(f"'{name}' of class {element}", "use double or single")
    return [_drawn(context, "uniform" if name == "rand" else "normal", shape, element)]


def _seed(context: Context, seed: Value) -> None:
    reseed(context, context.build.cast(context.scalar(seed, "a seed"), Element.UINT64))


@intrinsic("rng")
def control(
    context: Context, seed: Value | None = None, generator: Value | None = None, *, nargout: int
) -> list[Value]:
    """There is one generator, whichever is named."""
    before = make_struct({"Type": context.text("philox"), "State": current_key(context)})
    text = seed and context.known_text(seed)
    if isinstance(seed, Container):
        _seed(context, field_value(context, seed, "State", (ZERO,)))
    elif text == "shuffle":
        _seed(context, context.call("times", context.call("now"), context.double(1e12)))
    elif text:
        _seed(context, context.double(0))
    elif seed:
        number = context.double(context.scalar(seed, "a seed"))
        is_whole = context.call("eq", number, context.call("floor", context.call("abs", number)))
        context.check(
            is_whole, "a seed must be a whole number, 0 or more, not %.17g", "round it", number
        )
        _seed(context, number)
    return [before] if nargout or seed is None else []
