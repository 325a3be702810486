"""Copy, repack and order device arrays, through the runtime's exchange.h."""

from __future__ import annotations

import ctypes
import os
from ctypes import POINTER, c_int, c_int64, c_void_p
from functools import cache

from m2cuda.api.host_arrays import Shape
from m2cuda.api.library import ARRAY_POINTER, CArray, Library
from m2cuda.build.library import build_library
from m2cuda.target import CAPABILITIES, Backend

# Calls from Python run on CUDA's legacy default stream. DLPack and __cuda_array_interface__ both
# call it 1, which is also the value of cudaStreamLegacy.
OUR_STREAM = 1

_PARAMETERS: dict[str, list[object]] = {
    "transfer": [ARRAY_POINTER, c_int, ARRAY_POINTER],
    "repack": [ARRAY_POINTER, c_int, POINTER(c_int64), ARRAY_POINTER],
    "order": [c_void_p, c_void_p],
    "wait": [],
    "device_of": [c_void_p, POINTER(c_int)],
    "wait_for_all": [c_void_p],
    "queue": [POINTER(c_void_p)],
    "devices": [c_void_p],
}
HEADERS = {"CUDA": "m2cuda/exchange.h", "OpenCL": "m2cuda/opencl/exchange.h"}  # each has some
_ALONE = '#include "{}"\nM2C_DEFINE_INTERFACE(exchange)\nM2C_DEFINE_EXCHANGE(exchange)\n'


class Exchange:
    """Keeps the counters of all that it does in `counted`."""

    __slots__ = ("backend", "counted")

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self.counted: list[bytes] = []

    def transfer(self, array: CArray, element_size: int) -> CArray:
        """A copy on the other side."""
        result = _provider(self.backend).library.output_type()
        self._call("transfer", array, element_size, result)
        return result

    def repack(self, array: CArray, element_size: int, strides: Shape) -> CArray:
        result = _provider(self.backend).library.output_type()
        self._call("repack", array, element_size, (c_int64 * len(strides))(*strides), result)
        return result

    def order(self, earlier: int, later: int) -> None:
        """Makes one stream wait for another, without the host waiting."""
        self._call("order", earlier, later)

    def wait(self) -> None:
        self._call("wait")

    def device_of(self, array: CArray) -> int:
        device = c_int()
        self._call("device_of", array.data, ctypes.byref(device))
        return device.value

    def wait_for_all(self, address: int) -> None:
        """For every stream of the GPU that holds this memory."""
        self._call("wait_for_all", address)

    def queue(self) -> int | None:
        """Of OpenCL."""
        found = c_void_p()
        self._call("queue", ctypes.byref(found))
        return found.value

    def list_devices(self, lister: object) -> None:
        """Of OpenCL."""
        self._call("devices", lister)

    def _call(self, name: str, *arguments: object) -> None:
        provider = _provider(self.backend)
        context = provider.library.take_context()
        try:
            if provider.calls[name](context.pointer, *arguments):
                raise context.failure()
            self.counted.append(context.counters.raw)
        finally:
            provider.library.idle.append(context)


class _Provider:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.calls = {
            name: library.function(f"{library.symbol}_exchange1_{name}", [c_void_p, *parameters])
            for name, parameters in _PARAMETERS.items()
            if library.has(f"{library.symbol}_exchange1_{name}")
        }


_providers: dict[Backend, _Provider] = {}


def offer(library: Library) -> None:
    """A built library that holds these functions saves compiling them."""
    if library.has(f"{library.symbol}_exchange1_wait"):
        _providers.setdefault(library.backend, _Provider(library))


def join(library: Library) -> Library:
    """OpenCL libraries can use one another's arrays only if they run on one queue."""
    if library.backend == "opencl":
        library.stream = _shared_queue
    return library


@cache
def _shared_queue() -> int | None:
    return Exchange("opencl").queue()


# A child must ask again, and so learn that OpenCL does not survive a fork.
os.register_at_fork(after_in_child=_shared_queue.cache_clear)


def _provider(backend: Backend) -> _Provider:
    if backend not in _providers:
        code = _ALONE.format(HEADERS[CAPABILITIES[backend].language])
        offer(Library(build_library(code, {}, backend), "exchange", backend))
    return _providers[backend]
