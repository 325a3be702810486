"""The checks with which most library functions begin. In MATLAB they would translate slowly."""

from __future__ import annotations

from m2cuda.frontend.branches import choose
from m2cuda.frontend.context import Context
from m2cuda.frontend.intrinsics.operators import as_number
from m2cuda.frontend.intrinsics.registry import intrinsic
from m2cuda.frontend.intrinsics.shapes import dimension_number
from m2cuda.frontend.intrinsics.views import default_dimension
from m2cuda.frontend.values import Value, padded, shape_of, size_of
from m2cuda.ir.atoms import FALSE, ONE, ZERO, Atom


@intrinsic("m2c_whole")
def whole_number(context: Context, value: Value, what: Value) -> Atom:
    """`m2c_whole(k, what)`: an input that must be one whole number, as a double."""
    build, array, name = context.build, context.numeric(value), context.known_text(what)
    if array.shape or array.element.is_complex:
        fits = build.both(build.equal(context.numel(array), ONE), context.call("isreal", array))
        context.check(fits, f"{name} must be a real scalar", "pass one number")
    number = context.double(context.element(array, ZERO))
    message = f"{name} must be a whole number, not %.17g"
    context.check(build.apply("is_index", number), message, "round it first", number)
    return number


@intrinsic("m2c_float")
def floating(context: Context, value: Value, name: Value) -> Atom:
    """`m2c_float(x, name)`: anything but integers. Logicals and text become doubles."""
    array = context.numeric(value)
    if array.element.is_integer:
        message = f"'{context.known_text(name)}' is not defined for {array.element}"
        context.check(FALSE, message, "convert it with double first")
    return as_number(context, array)


@intrinsic("m2c_as_float")
def as_float(context: Context, value: Value) -> Atom:
    """Singles and doubles as they are, and all else as doubles."""
    array = context.numeric(value)
    return array if array.element.is_float else context.call("double", array)


@intrinsic("m2c_matrix")
def matrix(context: Context, value: Value, name: Value) -> list[Value]:
    """`[a, m, n] = m2c_matrix(a, name)`: an input that must be a floating-point matrix."""
    array = floating(context, value, name)
    message = f"'{context.known_text(name)}' takes only a matrix"
    context.check(context.call("ismatrix", array), message, "pass one page at a time")
    shape = shape_of(array)[:2]
    return [context.reshape(array, shape), *map(context.double, shape)]


@intrinsic("m2c_one_dimension")
def one_dimension(context: Context, value: Value, given: Value) -> Value:
    """`m2c_one_dimension(x, dim)`: a checked dimension, or the default one of x in place of []."""
    return choose(
        context,
        context.call("isempty", given),
        lambda: [default_dimension(context, value)],
        lambda: [context.double(dimension_number(context, given) + 1)],
    )[0]


@intrinsic("m2c_same_size")
def same_size(context: Context, left: Value, right: Value) -> Value:
    sizes = size_of(left), size_of(right)
    rank = max(map(len, sizes))
    return context.build.both(*map(context.build.equal, *(padded(size, rank) for size in sizes)))
