"""What a compiled function takes and gives, as its callers see it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from m2cuda.ir.elements import Element

MAX_RANK = 8


@dataclass(frozen=True, slots=True)
class AtLeast:
    """An extent known only at run time. Written `:`, it has the minimum 0."""

    minimum: int = 0
    maximum: int | None = None  # written `:100`; only a MEX file holds its callers to it

    def __str__(self) -> str:
        return ":" if self.maximum is None else f":{self.maximum}"


Extent: TypeAlias = int | AtLeast


@dataclass(frozen=True, slots=True)
class ValueType:
    """A class and two or more extents.

    With `constant` (the elements, in column order) the function is compiled for that one value.
    """

    element: Element
    shape: tuple[Extent, ...] = (1, 1)
    constant: tuple[bool | int | float, ...] | None = None

    @property
    def is_scalar(self) -> bool:
        return all(extent == 1 for extent in self.shape)

    def __str__(self) -> str:
        extents = ",".join(map(str, self.shape))
        return str(self.element) if self.is_scalar else f"{self.element}({extents})"


@dataclass(frozen=True, slots=True)
class StructType:
    fields: tuple[tuple[str, Type], ...]
    is_constant: bool = False  # all its members are compiled in, and so is it

    def __str__(self) -> str:
        return f"struct({','.join(f'{name}={field}' for name, field in self.fields)})"


@dataclass(frozen=True, slots=True)
class CellType:
    """`items` are in column order."""

    shape: tuple[int, ...]
    items: tuple[Type, ...]
    is_constant: bool = False

    def __str__(self) -> str:
        return f"{{{_rows(self.shape, self.items)}}}"


@dataclass(frozen=True, slots=True)
class StructArrayType:
    shape: tuple[int, ...]
    elements: tuple[StructType, ...]
    names: tuple[str, ...] = ()  # of the fields, if there is no element to give them
    is_constant: bool = False

    def __str__(self) -> str:
        return f"[{_rows(self.shape, self.elements)}]"


@dataclass(frozen=True, slots=True)
class StringType:
    """A string scalar, compiled in."""

    text: str

    def __str__(self) -> str:
        return '"' + self.text.replace('"', '""') + '"'


@dataclass(frozen=True, slots=True)
class HandleType:
    """A function handle, compiled in. `text` is MATLAB, as in `@(x) x.^2`."""

    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class AnyType:
    """Of an output that describes itself."""

    def __str__(self) -> str:
        return "any value"


Type: TypeAlias = (
    ValueType | StructType | CellType | StructArrayType | StringType | HandleType | AnyType
)


def _rows(shape: tuple[int, ...], members: tuple[Type, ...]) -> str:
    rows = range(shape[0] if members else 0)
    return ";".join(",".join(map(str, members[row :: shape[0]])) for row in rows)


def is_passed(given: Type) -> bool:
    """Whether an input of this type is an argument of the C function, and not compiled in."""
    if isinstance(given, ValueType):
        return given.constant is None
    if isinstance(given, (StructType, CellType, StructArrayType)):
        return not given.is_constant
    return not isinstance(given, (StringType, HandleType))


@dataclass(frozen=True, slots=True)
class Parameter:
    """An output that `stays_complex` was made so on purpose, whatever its imaginary part."""

    name: str
    type: Type
    stays_complex: bool = False


@dataclass(frozen=True, slots=True)
class Signature:
    """`symbol` names the C function. Constant inputs are listed here but not passed to it."""

    symbol: str
    inputs: tuple[Parameter, ...]
    outputs: tuple[Parameter, ...]

    @property
    def passed(self) -> list[Parameter]:
        return [parameter for parameter in self.inputs if is_passed(parameter.type)]
