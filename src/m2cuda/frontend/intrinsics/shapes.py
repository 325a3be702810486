"""Asking for sizes, and rearranging arrays."""

from __future__ import annotations

from functools import reduce

from m2cuda.frontend.concatenation import concatenate
from m2cuda.frontend.context import Context
from m2cuda.frontend.intrinsics.creation import extent, requested_shape
from m2cuda.frontend.intrinsics.registry import intrinsic
from m2cuda.frontend.masks import find
from m2cuda.frontend.subscripts import folded
from m2cuda.frontend.values import Value, padded, shape_of, size_of
from m2cuda.ir.atoms import ONE, ZERO, Atom, Const, Linear, Shape, Var, squeezed
from m2cuda.ir.elements import Element


def _sized(context: Context, value: Value) -> Atom:
    """Something of the size of `value`."""
    if isinstance(value, (Var, Const)):
        return value
    return context.settle(context.build.empty(Element.LOGICAL, size_of(value), placeholder=True))


def dimension_number(context: Context, value: Value) -> Linear:
    """A `dim` argument, counting from 0."""
    build = context.build
    number = context.double(context.scalar(value, "a dimension"))
    message, hint = (
        "a dimension must be a positive whole number, not %.17g",
        "1 is down, 2 is across",
    )
    context.check(build.apply("is_index", number), message, hint, number)
    dimension = build.index("floor_index", number) - 1
    context.check(build.at_most(ZERO, dimension), message, hint, number)
    return dimension


def known_dimension(context: Context, value: Value) -> int:
    dimension = dimension_number(context, value).fixed
    if dimension is None:
        raise context.unsupported("a dimension that is chosen at run time here", "use a constant")
    return dimension


def dimension_list(context: Context, value: Value) -> list[Atom]:
    numbers = context.elements(value, "a list of dimensions")
    if not numbers:
        context.fail("the list of dimensions is empty", "name a dimension, or leave the input out")
    return numbers


def extent_along(context: Context, shape: Shape, dimension: Linear) -> Linear:
    build, length = context.build, ONE
    for k, candidate in enumerate(shape):
        length = build.choose(build.equal(dimension, Linear.of(k)), candidate, length)
    return length


@intrinsic("size")
def size(context: Context, value: Value, *dimensions: Value, nargout: int) -> list[Value]:
    array, build = _sized(context, value), context.build
    shape = shape_of(array)
    if dimensions:
        numbers = [n for given in dimensions for n in dimension_list(context, given)]
        shape = tuple(extent_along(context, shape, dimension_number(context, n)) for n in numbers)
    elif nargout > 1:
        shape = folded(context, array, nargout)
    sizes = [context.double(length) for length in shape]
    if nargout > 1:
        return [*sizes]
    row = context.row(sizes)
    if dimensions or (rank := _rank(context, shape)).fixed is not None:
        return [row]
    # The last extents may be 1 at run time, and then they do not show.
    short = context.map((ONE, rank), lambda at: build.load(context.as_array(row), at))
    context.sizes[short] = sizes
    return [short]


def _rank(context: Context, shape: Shape) -> Linear:
    build, rank = context.build, Linear.of(2)
    for k in range(2, len(shape)):
        rank = build.choose(build.equal(shape[k], ONE), rank, Linear.of(k + 1))
    return rank


@intrinsic("ndims")
def ndims(context: Context, value: Value) -> Value:
    return context.double(_rank(context, shape_of(_sized(context, value))))


@intrinsic("numel")
def numel(context: Context, value: Value) -> Value:
    return context.double(context.numel(_sized(context, value)))


@intrinsic("length")
def length(context: Context, value: Value) -> Value:
    build, array = context.build, _sized(context, value)
    if len(squeezed(array.shape)) <= 1:
        return numel(context, array)
    longest = reduce(lambda a, b: build.index("imax", a, b), array.shape)
    return context.double(build.choose(build.equal(context.numel(array), ZERO), ZERO, longest))


@intrinsic("isempty", "isscalar", "isvector", "isrow", "iscolumn", "ismatrix")
def has_form(context: Context, value: Value, *, name: str) -> Value:
    build, shape = context.build, shape_of(_sized(context, value))
    if name == "isempty":
        return build.either(*(build.equal(n, ZERO) for n in shape))
    row, column, *flat = (build.equal(n, ONE) for n in shape)
    forms = {"isscalar": [row, column], "isrow": [row], "iscolumn": [column], "ismatrix": []}
    return build.both(*flat, *forms.get(name, [build.either(row, column)]))


@intrinsic("reshape")
def reshape(context: Context, value: Value, *sizes: Value) -> Value:
    build, array = context.build, context.numeric(value)
    count = context.numel(array)
    free = [k for k, given in enumerate(sizes) if ZERO in context.numeric(given).shape]
    if len(free) > 1 or not sizes or (len(sizes) == 1 and not context.numeric(sizes[0]).shape):
        raise context.wrong(
            "reshape needs two or more sizes, at most one of them []", "write reshape(x, m, n)"
        )
    if free:
        known = [
            extent(context, context.scalar(s, "a size"))
            for k, s in enumerate(sizes)
            if k not in free
        ]
        known.insert(free[0], build.index("idiv", count, build.count(known)))
        shape = padded(tuple(known), 2)
    else:
        shape = requested_shape(context, sizes)
    context.check(
        build.equal(build.count(shape), count),
        "cannot reshape %d elements into this size",
        "the product of the sizes must be the number of elements",
        count,
        identifier="MATLAB:getReshapeDims:notSameNumel",
    )
    return context.reshape(array, shape)


def _permuted(context: Context, array: Atom, order: list[int]) -> Atom:
    old = shape_of(array, len(order))
    shape = tuple(old[k] for k in order)
    moving = [k for k in order if old[k] != ONE]
    if moving == sorted(moving):
        return context.reshape(array, shape)
    return context.map(
        shape, lambda at: context.element(array, *(at[order.index(k)] for k in range(len(order))))
    )


@intrinsic("permute", "ipermute")
def permute(context: Context, value: Value, numbers: Value, *, name: str) -> Value:
    array = context.numeric(value)
    order = [known_dimension(context, n) for n in context.elements(numbers, "an order")]
    if sorted(order) != list(range(max(len(order), len(array.shape), 2))):
        context.fail("this is not an order of all the dimensions", "name each dimension once")
    return _permuted(
        context, array, order if name == "permute" else [*map(order.index, sorted(order))]
    )


@intrinsic("transpose", "ctranspose")
def transpose(context: Context, value: Value, *, name: str) -> Value:
    array = context.numeric(value)
    hint = "use permute for more than two dimensions"
    context.check(context.call("ismatrix", array), "only a matrix can be transposed", hint)
    result = _permuted(context, context.reshape(array, shape_of(array)[:2]), [1, 0])
    if array in context.progressions:
        context.progressions[result] = context.progressions[array]
    conjugates = name == "ctranspose" and array.element.is_complex
    return context.call("conj", result) if conjugates else result


@intrinsic("squeeze")
def squeeze(context: Context, value: Value) -> Value:
    build, array = context.build, context.numeric(value)
    old = shape_of(array)
    packed: Shape = ()
    for length in reversed(squeezed(old)):  # an extent that turns out to be 1 makes way
        pairs = zip((*packed, ONE), (length, *packed), strict=True)
        packed = tuple(build.choose(build.equal(length, ONE), *pair) for pair in pairs)
    is_matrix = context.call("ismatrix", array)
    pairs = zip(old, padded(packed, len(old)), strict=True)
    return context.reshape(array, tuple(build.choose(is_matrix, *pair) for pair in pairs))


@intrinsic("horzcat", "vertcat")
def join(context: Context, *values: Value, name: str) -> Value:
    return concatenate(context, int(name == "horzcat"), values)


@intrinsic("cat")
def join_along(context: Context, dimension: Value, *values: Value) -> Value:
    return concatenate(context, known_dimension(context, dimension), values)


@intrinsic("m2c_find")
def true_positions(context: Context, mask: Value) -> Value:
    assert context.numeric(mask).element is Element.LOGICAL
    return find(context, context.numeric(mask))
