"""The table of built-in functions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from inspect import CO_VARARGS
from pathlib import Path
from pkgutil import iter_modules
from typing import TypeAlias, TypeVar

from m2cuda.frontend.context import Context
from m2cuda.frontend.values import Handle, Value

LIBRARY = Path(__file__).parent.parent / "library"
TOOLBOX = Path(__file__).parent.parent.parent / "toolbox"
Overload: TypeAlias = Callable[[Context, str, Sequence[Value]], Sequence[Value] | None]
_TABLE: dict[str, Handle] = {}
_OVERLOADS: dict[str, list[Overload]] = {}

Definition = TypeVar("Definition", bound=Callable[..., Value | list[Value]])


def intrinsic(*names: str) -> Callable[[Definition], Definition]:
    """Declares `function(context, *inputs)`, which gives one value or a list of them.

    It can ask for the keywords `name`, which it was called by, and `nargout`.
    """

    def register(function: Definition) -> Definition:
        _TABLE.update({name: _handle(name, function) for name in names})
        return function

    return register


def overload(*names: str) -> Callable[[Overload], Overload]:
    """Declares `function(context, name, inputs)`, for calls with a container or a string.

    It gives None to leave the call to the usual definition.
    """

    def register(function: Overload) -> Overload:
        for name in names:
            _OVERLOADS.setdefault(name, []).append(function)
        return function

    return register


def overloads(name: str) -> Sequence[Overload]:
    return _OVERLOADS.get(name, ())


def _handle(name: str, function: Callable[..., Value | list[Value]]) -> Handle:
    code = function.__code__
    most = code.co_argcount - 1
    least = most - len(function.__defaults__ or ())
    keywords = code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]
    named: dict[str, object] = {"name": name} if "name" in keywords else {}

    def invoke(context: Context, arguments: Sequence[Value], nargout: int) -> Sequence[Value]:
        if len(arguments) < least:
            raise context.wrong(f"not enough inputs for '{name}'", f"it needs at least {least}")
        if len(arguments) > most and not code.co_flags & CO_VARARGS:
            raise context.unsupported(
                f"'{name}' with {len(arguments)} inputs", f"pass at most {most}"
            )
        known = named | {"nargout": nargout} if "nargout" in keywords else named
        result = function(context, *arguments, **known)
        return result if isinstance(result, list) else [result]

    return Handle(name, invoke)


@cache
def intrinsics() -> dict[str, Handle]:
    for module in iter_modules([str(Path(__file__).parent)]):
        import_module(f"{__package__}.{module.name}")
    return _TABLE


@cache
def library_files() -> dict[str, Path]:
    """By name. Those of the toolbox that are marked `%#codegen` serve the compiler as well."""
    files = {path.stem: path for path in LIBRARY.glob("*.m")}
    for path in TOOLBOX.rglob("*.m"):
        if path.read_bytes().partition(b"\n")[0].rstrip().endswith(b"%#codegen"):
            parts = path.relative_to(TOOLBOX).with_suffix("").parts
            files[".".join(part.removeprefix("+") for part in parts)] = path
    return files


@cache
def library_paths() -> frozenset[Path]:
    return frozenset(library_files().values())


def is_toolbox(folder: Path) -> bool:
    """Of this installation or of another."""
    return (folder / library_files()["gpucoder.internal.operands"].relative_to(TOOLBOX)).is_file()


@cache
def builtin_names() -> list[str]:
    """What users can call. Names that start with `m2c_` are for the library alone."""
    names = {*intrinsics(), *library_files()}
    return sorted(name for name in names if not (name.startswith("m2c_") or ".internal." in name))
