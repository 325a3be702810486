"""Generated text to a shared library, through the cache.

A compiler runs in a fresh folder that holds a copy of all it needs, under names of our own. So
the cache's key is exactly what was compiled, and no user's path reaches a command line, which
nvcc would hand to a shell.
"""

from __future__ import annotations

import hashlib
import os
import platform
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from m2cuda.build.cache import cached
from m2cuda.build.compilers import (
    DEFAULT_ARCHITECTURE,
    Compiler,
    NvccOptions,
    find_cxx,
    find_nvcc,
    known_architectures,
    major_version,
    nearest_architecture,
    wheel_libraries,
)
from m2cuda.build.gpu import find_gpu
from m2cuda.build.nvidia import LOCATIONS_HEADER, locations_header
from m2cuda.build.processor import vector_flags
from m2cuda.build.runtime import runtime_files, write_files
from m2cuda.diagnostics import CompileError, InternalError
from m2cuda.target import Backend, source_suffix

EMULATOR_LIBRARY = "libm2cuda_emulator.so"

PRODUCT = "product"  # the file that a recipe makes
MESSAGES = "messages"  # as a product: what the compiler prints

_SHARED = ("-shared", "-o", PRODUCT)
_STANDARD = "-std=c++17"
_HIDDEN = ("-fPIC", "-fvisibility=hidden", "-fvisibility-inlines-hidden")
_ENVIRONMENT = ("NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "NVCC_CCBIN")
_LOG_LINES = 30


@dataclass(frozen=True)
class Recipe:
    compiler: Compiler
    arguments: tuple[str, ...]
    files: Mapping[str, str | bytes]
    links: Mapping[str, Path] = field(default_factory=dict)
    product: str = PRODUCT


@dataclass(frozen=True)
class Toolchain:
    compiler: Compiler
    compiling: tuple[str, ...]  # ahead of the sources
    linking: tuple[str, ...]  # after them
    files: Mapping[str, str] = field(default_factory=dict)  # that only this back end needs
    links: Mapping[str, Path] = field(default_factory=dict)


def build_library(
    code: str,
    headers: Mapping[str, str],
    backend: Backend,
    exact: bool = False,
    nvcc_options: NvccOptions | None = None,
    more_files: Mapping[str, str | bytes] | None = None,
    linked: Sequence[str] = (),
) -> Path:
    """`headers` are the files beside `code`, by name. Returns an entry of the cache.

    `linked` are further inputs of the linker, which may be among `more_files`.
    A library for the emulator finds `emulator_library()` beside itself, or loaded already.
    """
    tools = toolchain(backend, exact, nvcc_options or NvccOptions(), is_native=True)
    source = f"code/unit{source_suffix(backend)}"
    files = {**runtime_files("m2cuda"), **tools.files, **(more_files or {}), source: code}
    files |= {f"code/{name}": text for name, text in headers.items()}
    arguments = (*_SHARED, *tools.compiling, "-I.", source, *linked, *tools.linking)
    return follow(Recipe(tools.compiler, arguments, files, tools.links))


def emulator_library() -> Path:
    """The pretend device, which all emulated libraries in a process share."""
    flags = (_STANDARD, "-O2", *_HIDDEN, "-pthread", f"-Wl,-soname,{EMULATOR_LIBRARY}")
    arguments = (*_SHARED, *flags, "emulator/emulator.cpp")
    return follow(Recipe(find_cxx(), arguments, runtime_files("emulator")))


def host_flags() -> list[str]:
    """For g++. With trapping math, the vectoriser of version 12 crashes on some selects.

    Products are not fused with sums, so that the results are the same on every processor.
    """
    return ["-fno-math-errno", "-fno-trapping-math", "-ffp-contract=off"]


def toolchain(
    backend: Backend, exact: bool, nvcc_options: NvccOptions, is_native: bool = False
) -> Toolchain:
    """Code that `is_native` need only run on this machine."""
    plain = (*_HIDDEN, *host_flags())
    fast = (*plain, "-fopenmp", *(vector_flags() if is_native else ()))
    match backend:
        case "cpu" | "opencl":
            return Toolchain(find_cxx(), (_STANDARD, "-O3", *fast), ("-lgomp", "-ldl", "-pthread"))
        case "emulator":
            return Toolchain(
                find_cxx(),
                (_STANDARD, "-Og", *plain, "-Iemulator", "-x", "c++"),
                ("-L.", f"-l:{EMULATOR_LIBRARY}", "-ldl", "-pthread", "-Wl,-rpath,$ORIGIN"),
                runtime_files("emulator"),
                {EMULATOR_LIBRARY: emulator_library()},
            )
        case "cuda":
            return _for_cuda(fast, exact, nvcc_options, is_native)


def default_architecture() -> int:
    """That of this machine's GPU, if there is one."""
    gpu = find_gpu()
    return gpu.architecture if gpu else DEFAULT_ARCHITECTURE


def _for_cuda(
    for_host: tuple[str, ...], exact: bool, options: NvccOptions, is_native: bool
) -> Toolchain:
    nvcc = find_nvcc()
    compiling = [_STANDARD, f"-O{options.host_level}", *_code_for(nvcc, options.architectures)]
    compiling += ["-Xcompiler", ",".join(for_host), *["--fmad=false"] * exact, *options.flags]
    if is_native and major_version(nvcc) >= 13:
        compiling += ["-Xptxas", "--split-compile=0"]  # the kernels side by side, on all cores
    linking = [flag for flag in options.flags if flag.startswith(("-l", "-L"))]
    links = {}
    if libraries := wheel_libraries(nvcc):
        links["cuda-libraries"] = libraries
        linking.append("-Lcuda-libraries")
    files = {LOCATIONS_HEADER: locations_header()}
    return Toolchain(nvcc, tuple(compiling), (*linking, "-lgomp", "-ldl"), files, links)


def _code_for(nvcc: Compiler, wanted: tuple[int, ...]) -> list[str]:
    """Machine code for each architecture, and PTX for the last, which later GPUs compile."""
    if not wanted:
        wanted = (nearest_architecture(nvcc, default_architecture()),)
    elif unknown := set(wanted) - set(known_architectures(nvcc)):
        hint = f"it knows {', '.join(map(str, known_architectures(nvcc)))}"
        raise CompileError(None, f"{nvcc.path} cannot compile for sm_{min(unknown)}", hint)
    codes = [*((n, "sm") for n in sorted(wanted)), (max(wanted), "compute")]
    return [f"-gencode=arch=compute_{n},code={kind}_{n}" for n, kind in codes]


def follow(recipe: Recipe) -> Path:
    """An entry of the cache."""
    ingredients = {
        "machine": [platform.machine(), *platform.libc_ver()],
        "compilers": [recipe.compiler.version, find_cxx().version],
        "environment": [os.environ.get(name) for name in _ENVIRONMENT],
        "arguments": recipe.arguments,
        "files": {name: _digest(content) for name, content in recipe.files.items()},
    }
    return cached(ingredients, lambda: _compile(recipe))


def _digest(content: str | bytes) -> str:
    return content if isinstance(content, str) else hashlib.sha256(content).hexdigest()


def _compile(recipe: Recipe) -> bytes:
    try:
        with tempfile.TemporaryDirectory(prefix="m2cuda-") as name:
            folder = Path(name)
            write_files(folder, recipe.files)
            for link, target in recipe.links.items():
                (folder / link).symlink_to(target)
            run = subprocess.run(
                [recipe.compiler.path, *recipe.arguments],
                cwd=folder,
                env={**os.environ, "TMPDIR": ".", "LC_ALL": "C"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                check=False,
            )
            if run.returncode != 0:
                raise _refusal(recipe.compiler, run.stdout.decode(errors="replace"))
            is_printed = recipe.product == MESSAGES
            return run.stdout if is_printed else (folder / recipe.product).read_bytes()
    except OSError as problem:
        raise CompileError(
            None,
            f"cannot run {recipe.compiler.path.name}: {problem.strerror}",
            f"check that {tempfile.gettempdir()} is writable and not full",
        ) from None


def _refusal(compiler: Compiler, log: str) -> CompileError:
    name = compiler.path.name
    if "No space left on device" in log:
        hint = "make room there, or set TMPDIR"
        return CompileError(None, f"{name} ran out of space in {tempfile.gettempdir()}", hint)
    if "unsupported GNU version" in log:
        hint = "set NVCC_CCBIN to an older g++, or install a newer CUDA toolkit"
        return CompileError(None, "this nvcc does not support this version of g++", hint)
    if "NVTX's headers are missing" in log:
        hint = "pip install 'cuda-toolkit[nvtx]==13.0.3', or install the CUDA toolkit's nvtx"
        return CompileError(None, f"{name} cannot find nvtx3/nvToolsExt.h", hint)
    shown = "\n".join(f"    {line}" for line in log.splitlines()[:_LOG_LINES])
    return InternalError(
        None,
        f"{name} refused the generated code:\n{shown}",
        "please report this; `m2cuda build --target source` writes the code",
    )
