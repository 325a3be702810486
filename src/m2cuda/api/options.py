"""Check the options that a user gives, in Python or as flags."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TypeAlias, cast, get_args

from m2cuda.api.opencl import chosen_gpu, opencl_devices, why_no_gpu
from m2cuda.build.gpu import find_gpu
from m2cuda.build.nvidia import is_installed
from m2cuda.diagnostics import SourceError
from m2cuda.target import LIBRARIES, Backend, Memory, Offload, Options, Switch

PathLike: TypeAlias = str | os.PathLike[str]


def make_options(
    backend: Backend,
    memory: str = "discrete",
    offload: str = "auto",
    exact: bool = False,
    complex: bool = False,
    search_path: PathLike | Iterable[PathLike] = (),
    empties: bool = False,
    outputs: str | Iterable[str] = (),
    libraries: bool | str | Iterable[str] = True,
    shared_memory: bool | str = "auto",
    constant_memory: bool | str = "auto",
) -> Options:
    folders = [search_path] if isinstance(search_path, str | os.PathLike) else search_path
    return Options(
        backend=backend,
        memory=cast(Memory, _one_of("memory", memory, get_args(Memory))),
        offload=cast(Offload, _one_of("offload", offload, get_args(Offload))),
        exact=bool(exact),
        complex="all" if complex else frozenset(),
        empties="all" if empties else frozenset(),
        outputs=_variable_names(outputs),
        search_path=tuple(_folder(folder) for folder in folders),
        libraries=_library_names(libraries),
        shared_memory=_switch("shared_memory", shared_memory),
        constant_memory=_switch("constant_memory", constant_memory),
    )


def for_this_machine(options: Options) -> Options:
    """Without the libraries that are not installed."""
    if options.backend != "cuda":
        return options
    return replace(options, libraries=frozenset(filter(is_installed, options.libraries)))


def choose_backend(name: str | None, default: str = "auto") -> Backend:
    """`name`, else M2CUDA_BACKEND, else `default`."""
    option = "backend"
    if name is None:
        option, name = "M2CUDA_BACKEND", os.environ.get("M2CUDA_BACKEND") or default
    if _one_of(option, name, (*get_args(Backend), "auto")) == "auto":
        return _best_backend()
    return cast(Backend, name)


def find_source(file: PathLike) -> Path:
    """As in MATLAB, the `.m` may be left out."""
    path = Path(os.path.abspath(file))
    if os.path.isfile(path):
        return path
    if os.path.isfile(f"{path}.m"):
        return Path(f"{path}.m")
    problem = "is a folder" if os.path.isdir(path) else "does not exist"
    raise SourceError(None, f"{os.fspath(file)} {problem}", "give the path of a .m file")


def find_files(names: PathLike | Iterable[PathLike]) -> tuple[Path, ...]:
    listed = [names] if isinstance(names, str | os.PathLike) else list(names)
    for name in listed:
        if not os.path.exists(name):
            raise SourceError(None, f"{os.fspath(name)} is in extra_files, but does not exist")
    return tuple(Path(os.path.abspath(name)) for name in listed)


@cache
def _best_backend() -> Backend:
    if find_gpu():
        return "cuda"
    devices = opencl_devices()
    if chosen_gpu(devices):
        return "opencl"
    logging.getLogger("m2cuda").warning("m2cuda: %s; using the back end cpu", why_no_gpu(devices))
    return "cpu"


def _one_of(option: str, value: str, choices: tuple[str, ...]) -> str:
    if value not in choices:
        raise SourceError(None, f"{option} cannot be {value!r}", f"choose {', '.join(choices)}")
    return value


def _switch(option: str, value: bool | str) -> Switch:
    word = ("on" if value else "off") if isinstance(value, bool) else value
    return cast(Switch, _one_of(option, word, get_args(Switch)))


def _variable_names(outputs: str | Iterable[str]) -> tuple[str, ...]:
    names = tuple(outputs.replace(",", " ").split() if isinstance(outputs, str) else outputs)
    for name in names:
        if not (isinstance(name, str) and name.isidentifier()):
            raise SourceError(None, f"the output {name!r} is not the name of a variable")
        if names.count(name) > 1:
            raise SourceError(None, f"the output {name!r} is named twice")
    return names


def _library_names(libraries: bool | str | Iterable[str]) -> frozenset[str]:
    if not isinstance(libraries, Iterable):
        return LIBRARIES if libraries else frozenset()
    names = libraries.replace(",", " ").split() if isinstance(libraries, str) else libraries
    meanings = {name.lower(): {name} for name in sorted(LIBRARIES)}
    meanings |= {"all": set(LIBRARIES), "none": set()}
    chosen = (_one_of("libraries", str(name).lower(), tuple(meanings)) for name in names)
    return frozenset(library for name in chosen for library in meanings[name])


def _folder(folder: PathLike) -> Path:
    if not os.path.isdir(folder):
        raise SourceError(None, f"{os.fspath(folder)} is on the search path, but is not a folder")
    return Path(os.path.abspath(folder))
