"""The machine's OpenCL devices, as generated code sees them."""

from __future__ import annotations

import ctypes
import os
from ctypes import c_char_p, c_int
from dataclasses import dataclass

from m2cuda.api.exchange import Exchange

_LISTER = ctypes.CFUNCTYPE(None, c_char_p, c_int, c_char_p, c_int)


@dataclass(frozen=True, slots=True)
class OpenClDevice:
    number: int  # for M2CUDA_OPENCL_DEVICE, as is a part of the name
    name: str
    is_gpu: bool
    lacks: str | None  # what kernels need
    is_chosen: bool


def opencl_devices() -> list[OpenClDevice]:
    try:
        ctypes.CDLL("libOpenCL.so.1")
    except OSError:
        return []
    found: list[OpenClDevice] = []

    def add(name: bytes, is_gpu: int, lacks: bytes | None, is_chosen: int) -> None:
        text, lack = name.decode(errors="replace").strip(), lacks.decode() if lacks else None
        found.append(OpenClDevice(len(found) + 1, text, bool(is_gpu), lack, bool(is_chosen)))

    Exchange("opencl").list_devices(_LISTER(add))
    return found


def chosen_gpu(devices: list[OpenClDevice]) -> OpenClDevice | None:
    """The device that the back end would take, if that is a GPU which can run our kernels."""
    return next((d for d in devices if d.is_chosen and d.is_gpu and not d.lacks), None)


def why_no_gpu(devices: list[OpenClDevice]) -> str:
    """Where `chosen_gpu` finds none."""
    wanted = os.environ.get("M2CUDA_OPENCL_DEVICE")
    gpus = [device for device in devices if device.is_gpu]
    if gpus and wanted and not any(device.is_chosen for device in gpus):
        return f"M2CUDA_OPENCL_DEVICE is {wanted!r}, which names no GPU"
    return next(
        (f"the GPU {gpu.name} lacks {gpu.lacks}" for gpu in gpus if gpu.lacks), "no GPU found"
    )
