"""Other libraries' arrays as addresses, and our addresses as their arrays.

NumPy makes and frees every DLPack capsule that we give out. For memory on a GPU it is handed an
array at the GPU's address, which nothing reads, and the capsule's device is then put right.
"""

from __future__ import annotations

import ctypes
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kernwise._library import Error, ffi, lib

CPU, CUDA, CUDA_HOST, CUDA_MANAGED = 1, 2, 3, 13  # DLPack's types of device


class _Tensor(ctypes.Structure):
    """DLTensor, which has had this layout in every version of DLPack."""

    _fields_ = (
        ("data", ctypes.c_void_p),
        ("device_type", ctypes.c_int32),
        ("device_id", ctypes.c_int32),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
        ("lanes", ctypes.c_uint16),
        ("shape", ctypes.POINTER(ctypes.c_int64)),
        ("strides", ctypes.POINTER(ctypes.c_int64)),
        ("byte_offset", ctypes.c_uint64),
    )


_FLAGS_OFFSET, _TENSOR_OFFSET, _READ_ONLY = 24, 32, 1  # in DLManagedTensorVersioned

_capsule_name = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)(
    ("PyCapsule_GetName", ctypes.pythonapi)
)
_capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def _open(capsule: object) -> tuple[_Tensor, bool]:
    """The capsule's tensor, and whether that is marked as read-only."""
    name = _capsule_name(capsule)
    address = _capsule_pointer(capsule, name)
    if name == b"dltensor":
        return _Tensor.from_address(address), False
    flags = ctypes.c_uint64.from_address(address + _FLAGS_OFFSET).value
    return _Tensor.from_address(address + _TENSOR_OFFSET), bool(flags & _READ_ONLY)


class Address:
    """What NumPy takes as the base of an array over some memory. It keeps `owner` alive."""

    def __init__(
        self,
        data: int,
        dtype: np.dtype[Any],
        shape: tuple[int, ...],
        strides: tuple[int, ...] | None,
        is_read_only: bool,
        owner: object,
    ) -> None:
        self.owner = owner
        self.__array_interface__ = {
            "version": 3,
            "data": (data, is_read_only),
            "typestr": dtype.str,
            "shape": shape,
            "strides": strides and tuple(dtype.itemsize * step for step in strides),
        }


@dataclass(frozen=True, repr=False, eq=False)
class Memory:
    """`layout` keeps the memory alive. Unless `gpu` is None, its values must never be touched."""

    layout: NDArray[Any]
    gpu: int | None = None

    @property
    def address(self) -> int:
        return int(self.layout.__array_interface__["data"][0])

    def capsule(self, max_version: tuple[int, int] | None) -> Any:
        if max_version and np.lib.NumpyVersion(np.__version__) >= "2.1.0":
            capsule = self.layout.__dlpack__(max_version=max_version)
        else:
            capsule = self.layout.__dlpack__()
        if self.gpu is not None:
            tensor, _ = _open(capsule)
            tensor.device_type, tensor.device_id = CUDA, self.gpu
        return capsule


def is_on_gpu(array: object) -> bool:
    device = getattr(array, "__dlpack_device__", None)
    return device is not None and device()[0] not in (CPU, CUDA_HOST)


def _on_gpu(array: Any, session: Any) -> Memory:
    kind, ordinal = array.__dlpack_device__()
    if kind not in (CUDA, CUDA_MANAGED) or session.device.id != f"cuda:{ordinal}":
        raise Error(
            f"that array lies on a GPU (number {ordinal}), but the context runs on "
            f"{session.device.id}: use kw.use(device='cuda:{ordinal}'), or bring it to the host",
            "unsupported",
        )
    ours = session.output("struct CUstream_st *", lib.kw_cuda_stream, session.handle)
    stream = int(ffi.cast("uintptr_t", ours)) or 1  # DLPack's number for the default stream
    try:
        capsule = array.__dlpack__(stream=stream, max_version=(1, 0))
    except TypeError:  # the protocol asks for this second try, for older producers
        capsule = array.__dlpack__(stream=stream)
    tensor, is_read_only = _open(capsule)
    if tensor.code > 2 or tensor.lanes != 1:
        raise Error(f"values of the type {array.dtype} cannot be held")
    # JAX's arrays never change, which it tells only in this way.
    is_read_only |= getattr(array, "__cuda_array_interface__", {"data": (0, False)})["data"][1]
    # The capsule is not marked as used, so it frees the tensor when the last reference goes.
    base = Address(
        (tensor.data or 0) + tensor.byte_offset,
        np.dtype(f"{'iuf'[tensor.code]}{tensor.bits // 8}"),
        tuple(tensor.shape[: tensor.ndim]),
        tuple(tensor.strides[: tensor.ndim]) if tensor.strides else None,
        is_read_only,
        capsule,
    )
    return Memory(np.asarray(base), ordinal)


def memory_of(array: Any, session: Any) -> Memory:
    """The array's own memory, which must be one run in C's order. Nothing is copied."""
    try:
        if isinstance(array, np.ma.MaskedArray):
            raise Error("a masked array cannot be shared: take its .data or .filled()")
        if isinstance(array, np.ndarray):
            memory = Memory(np.asarray(array))
        elif not hasattr(array, "__dlpack__"):
            raise Error(
                f"a {type(array).__name__} has no memory to share: give an array of NumPy, "
                "PyTorch, CuPy or JAX, or copy it into a field"
            )
        elif is_on_gpu(array):
            memory = _on_gpu(array, session)
        else:
            memory = Memory(np.from_dlpack(array))
    except (BufferError, RuntimeError) as error:
        raise Error(f"that {type(array).__name__} cannot be shared: {error}") from error
    if not (memory.layout.flags.c_contiguous and memory.layout.flags.aligned):
        raise Error(
            f"that array's layout cannot be shared: it has the shape {memory.layout.shape} and "
            f"the strides {memory.layout.strides}, and is not one aligned run in C's order. Make "
            "it contiguous first, and use that array from then on"
        )
    return memory


def c_memory(levels: list[Memory]) -> Any:
    made = ffi.new("kw_memory *")
    made.kind = lib.KW_MEMORY_HOST if levels[0].gpu is None else lib.KW_MEMORY_CUDA
    for level, memory in enumerate(levels):
        made.levels[level] = ffi.cast("void *", memory.address)
    return made
