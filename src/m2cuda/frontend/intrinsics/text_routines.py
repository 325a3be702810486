"""What the built-ins for text share: each is folded for constants, or else is a host routine."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from m2cuda.frontend.context import Context
from m2cuda.frontend.intrinsics.registry import intrinsic
from m2cuda.frontend.packing import packed
from m2cuda.frontend.values import CONTENTS, Container, String, Value, kind, shape_of
from m2cuda.ir.atoms import ONE, Atom, Const, Linear, Var, constant, fixed_count, fixed_shape
from m2cuda.ir.elements import Element
from m2cuda.ir.values import Literal

Numbers: TypeAlias = list[list[float]]  # the rows of a real matrix
Texts: TypeAlias = tuple[str, ...]  # the items of a cell, or the rows of a char matrix
Folder: TypeAlias = Callable[..., str | Texts | Numbers | None]

SPACE = " \t\n\v\f\r"


def is_text(value: Value) -> bool:
    return kind(value) in ("char", "string")


def known_units(context: Context, value: Value) -> str | None:
    """Fixed text with one Python character for each of MATLAB's, so that positions agree."""
    text = context.known_text(value)
    if text is None or text.isascii():
        return text
    return "".join(map(chr, memoryview(text.encode("utf-16-le", "surrogatepass")).cast("H")))


def known(context: Context, value: Value) -> str | Texts | Numbers | None:
    """The value, if it is fixed and is a text, a cell of texts or a real matrix."""
    if is_text(value):
        return known_units(context, value)
    if isinstance(value, Container):
        items = value.fields.get(CONTENTS)
        if not isinstance(items, tuple):
            return None
        texts = [
            known_units(context, x) if isinstance(x, (Var, Const, String)) else None for x in items
        ]
        return None if None in texts else tuple(text or "" for text in texts)
    if not isinstance(value, (Var, Const)) or value.element.is_complex or len(value.shape) > 2:
        return None
    if fixed_count(value.shape) == 0:
        return []
    operation = context.build.facts.operation(value)
    elements = operation.elements if isinstance(operation, Literal) else (value,)
    numbers = [element.value.real for element in elements if isinstance(element, Const)]
    height = shape_of(value)[0].constant
    return (
        [numbers[row::height] for row in range(height)] if len(numbers) == len(elements) else None
    )


def matrix(context: Context, rows: Sequence[Sequence[float]], element: Element) -> Atom:
    shape = fixed_shape((len(rows), len(rows[0]) if rows else 0))
    elements = [constant(x, element) for column in zip(*rows, strict=True) for x in column]
    if not elements:
        return context.build.empty(element, shape)
    return context.settle(context.build.literal(elements, shape))


def char_matrix(context: Context, lines: Sequence[str]) -> Atom:
    width = max(map(len, lines), default=0)
    return matrix(context, [list(map(ord, line.ljust(width))) for line in lines], Element.CHAR)


def run_routine(
    context: Context,
    routine: str,
    boxes: Sequence[Atom],
    element: Element = Element.CHAR,
    *,
    is_row: bool = False,
    effect: bool = False,
) -> Atom:
    """Calls a routine that gives two extents and a matrix. A row is 1-by-0 if it is empty."""
    rows, columns = Var(Element.INDEX), Var(Element.INDEX)
    result = Var(element, (ONE if is_row else Linear.of(rows), Linear.of(columns)))
    return context.build.call(routine, boxes, [rows, columns, result], effect=effect)[2]


def folded_or(
    routine: str, element: Element = Element.CHAR, *, is_row: bool = False
) -> Callable[[Folder], Folder]:
    """Declares `m2c_` and the routine's name. The function folds it, or gives None."""

    def register(fold: Folder) -> Folder:
        @intrinsic("m2c_" + routine.split(".")[1])
        def call(context: Context, *values: Value) -> Value:
            constants = [known(context, value) for value in values]
            result = None if None in constants else fold(*constants)
            if isinstance(result, str):
                return char_matrix(context, [result] if result or is_row else [])
            if isinstance(result, tuple):
                return char_matrix(context, result)
            if result is not None:
                return matrix(context, result, element)
            boxes = [packed(context, value) for value in values]
            return run_routine(context, routine, boxes, element, is_row=is_row)

        return fold

    return register
