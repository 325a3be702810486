"""The options of a compilation."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias

Backend: TypeAlias = Literal["cuda", "opencl", "emulator", "cpu"]
Offload: TypeAlias = Literal["auto", "always", "never"]
Memory: TypeAlias = Literal["discrete", "unified"]
Switch: TypeAlias = Literal["auto", "on", "off"]

LIBRARIES = frozenset(("cuBLAS", "cuFFT", "cuSOLVER", "CUB"))


@dataclass(frozen=True)
class Capabilities:
    """What the kernels of a back end may use. The defaults are CUDA's."""

    language: Literal["CUDA", "OpenCL", "C++"] = "CUDA"
    libraries: frozenset[str] = LIBRARIES
    lacks: frozenset[str] = frozenset()  # primitives, which then stay on the host
    shuffles: bool = True
    grid_barriers: bool = True
    partial_barriers: bool = True  # they do not wait for a thread that has returned
    generic_pointers: bool = True  # one pointer may be into any kind of memory
    unified_memory: bool = True
    tile_bytes: int = 46 << 10  # of shared memory, which a kernel also needs a little of for itself
    most_tables: int = 256  # in constant memory, among the arguments of a kernel


_OPENCL = Capabilities(
    "OpenCL",
    libraries=frozenset(),
    lacks=frozenset(("polygamma", "gammainc", "betainc", *(f"bessel{k}" for k in "ijky"))),
    shuffles=False,
    grid_barriers=False,
    partial_barriers=False,
    generic_pointers=False,
    unified_memory=False,
    tile_bytes=30 << 10,
    most_tables=6,
)
CAPABILITIES: dict[Backend, Capabilities] = {
    "cuda": Capabilities(),
    "opencl": _OPENCL,
    "emulator": Capabilities(),
    "cpu": Capabilities("C++"),
}


def source_suffix(backend: Backend) -> str:
    return ".cu" if CAPABILITIES[backend].language == "CUDA" else ".cpp"


@dataclass(frozen=True)
class Mirror:
    """Copies of another machine's files, each at its whole path below `root`."""

    root: Path
    start: Path  # the copy of that machine's current folder

    def place(self, path: Path) -> Path:
        whole = Path(os.path.normpath(self.start / path))
        return whole if whole.is_relative_to(self.root) else self.root.joinpath(*whole.parts[1:])


@dataclass(frozen=True, eq=False)
class Global:
    name: str
    type: Any  # an `ir.signature.Type`
    value: Any  # the first that it has, as a `data.mat.Stored`


@dataclass(frozen=True)
class Tracing:
    """What generated code carries for profilers."""

    lines: bool = False  # `#line`, so that tools show the MATLAB source
    ranges: bool = False  # NVTX
    events: bool = False  # for `m2cuda profile`


@dataclass(frozen=True)
class Options:
    backend: Backend = "cuda"
    memory: Memory = "discrete"
    offload: Offload = "auto"
    has_host_version: bool = True  # with "auto", for calls whose inputs are small and on the host
    exact: bool = False  # no FMA, reordering or `rsqrt`
    # Where `sqrt`, `log` and powers of real numbers may give complex results: everywhere, or at
    # the `Span.location`s listed. Anywhere else such a result is a fault.
    complex: Literal["all"] | frozenset[str] = frozenset()
    # Where a value may be [] that is taken not to be: an unset cell, or the maximum of nothing.
    empties: Literal["all"] | frozenset[str] = frozenset()
    outputs: tuple[str, ...] = ()  # the variables that a script gives
    search_path: tuple[Path, ...] = ()  # after the folder of the calling file
    libraries: frozenset[str] = LIBRARIES  # those that may be called
    shared_memory: Switch = "auto"  # for tiles
    constant_memory: Switch = "auto"
    mirror: Mirror | None = None  # where the files that a program names are looked for
    globals: tuple[Global, ...] = ()  # any other starts as []
    shares_globals: bool = False  # those, with the host of a MEX file
    shares_with_extrinsics: bool = False  # also around each extrinsic call
    custom_code: tuple[Path, ...] = ()  # sources, headers and folders, for `coder.ceval`
    in_mex: bool = False
    extrinsic_calls: bool = True  # whether a MEX file makes them, and draws
    optimizes: bool = True  # else it is the reference of `verify`, for the back end `cpu`
    tracing: Tracing = Tracing()

    @property
    def capabilities(self) -> Capabilities:
        return CAPABILITIES[self.backend]

    @property
    def usable_libraries(self) -> frozenset[str]:
        return self.libraries & self.capabilities.libraries

    @property
    def calls_host(self) -> bool:
        return self.in_mex and self.extrinsic_calls

    @property
    def uses_device(self) -> bool:
        return self.backend != "cpu" and self.offload != "never"
