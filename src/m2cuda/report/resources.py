"""Ask NVIDIA's assembler what each kernel takes of the GPU."""

from __future__ import annotations

import re
from collections.abc import Iterator

from m2cuda.build.cache import contents
from m2cuda.build.compilers import NvccOptions
from m2cuda.build.library import MESSAGES, Recipe, follow, toolchain
from m2cuda.build.runtime import runtime_files
from m2cuda.diagnostics import CompileError
from m2cuda.ir.kernel import Kernel
from m2cuda.pipeline import Translation
from m2cuda.report.model import Resources

_ENTRY = re.compile(r"Compiling entry function '(\w+)' for '(\w+)'")
_ALIAS = re.compile(r"^constexpr auto (\w+) = (\w+)<", re.MULTILINE)


def measure(translation: Translation, exact: bool, wanted: NvccOptions) -> dict[str, Resources]:
    """By kernel, for the newest architecture. Without a working nvcc, there are none."""
    program = translation.plan
    names = [step.name for step in program.kernels if isinstance(step, Kernel)]
    if not names:
        return {}
    try:
        newest = NvccOptions(tuple(sorted(wanted.architectures)[-1:]), wanted.flags)
        tools = toolchain("cuda", exact, newest)
        flags = (flag for flag in tools.compiling if "code=compute_" not in flag)
        files = {**runtime_files("m2cuda"), **tools.files, **program.custom.files}
        files["code/unit.cu"] = translation.code
        files[f"code/{program.signature.symbol}.h"] = translation.header
        arguments = ("-cubin", "--resource-usage", *flags, "-I.", "code/unit.cu")
        log = contents(follow(Recipe(tools.compiler, arguments, files, product=MESSAGES)))
    except CompileError:
        return {}
    # Mangled, <int> sorts ahead of <int64_t>, which runs only on huge arrays.
    entries = sorted(read_log(log.decode(errors="replace")), key=lambda e: e[0], reverse=True)
    compiled = {name: name for name in names} | dict(_ALIAS.findall(translation.code))
    return {
        name: used
        for entry, used in entries
        for name, first in compiled.items()
        if f"{len(first)}{first}I" in entry
    }


def read_log(log: str) -> Iterator[tuple[str, Resources]]:
    """With the mangled name of each kernel."""
    _, *parts = _ENTRY.split(log)
    for entry, architecture, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        units = "registers", "bytes smem", "bytes spill stores", "bytes stack frame"
        found = (re.search(rf"(\d+) {unit}", text) for unit in units)
        yield entry, Resources(architecture, *(int(each[1]) if each else 0 for each in found))
