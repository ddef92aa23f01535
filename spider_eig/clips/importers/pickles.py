"""Read pickles of numpy, torch, scipy and chumpy data without importing, or running, anything that they name.

Each name that such a pickle may use maps to an inert record. `to_array` then decodes only the records that are needed.
"""

import gc
import io
import pickle
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from spider_eig.errors import InputError

MAX_PICKLE_BYTES = 4_000_000_000


class _Record:
    """Keeps what the pickle would have passed to a constructor, and the state that it would have set."""

    __slots__ = ("arguments", "state")

    def __init__(self, *arguments: Any) -> None:
        self.arguments = arguments

    def __setstate__(self, state: Any) -> None:
        self.state = state


class _Array(_Record):
    __slots__ = ()


class _Buffer(_Record):
    __slots__ = ()


class _Sparse(_Record):
    __slots__ = ()


class _Chumpy(_Record):
    __slots__ = ()


class _Tensor:
    """A long sequence has a million of these, so they keep as little as they can."""

    __slots__ = ("layout", "storage")
    _layouts: ClassVar[dict[tuple, tuple]] = {}

    def __init__(self, storage: bytes, offset: int, shape: tuple, strides: tuple, *_: Any) -> None:
        layout = (offset, shape, strides)
        self.storage, self.layout = storage, self._layouts.setdefault(layout, layout)


def _plain_type(record: _Record) -> np.dtype:
    dtype = np.dtype(record.state[1] + record.arguments[0])
    if dtype.kind not in "biufU":
        raise TypeError(f"an array holds {dtype}")
    return dtype


def _raw(data: bytes | str) -> bytes:
    """Old pickles hold bytes as Latin-1 text."""
    return data.encode("latin-1") if isinstance(data, str) else data


_STAND_INS: dict[str, Any] = {
    "collections.OrderedDict": dict,
    "builtins.set": list,
    "builtins.object": _Record,
    "builtins.bytes": lambda: b"",
    "copyreg._reconstructor": lambda kind, *_: kind(),
    "_codecs.encode": lambda text, _: _raw(text),
    "numpy.dtype": _Record,
    "numpy.ndarray": _Record,
    "numpy.core.multiarray._reconstruct": _Array,
    "numpy.core.multiarray.scalar": lambda dtype, data: np.frombuffer(_raw(data), _plain_type(dtype)).item(),
    "numpy.core.numeric._frombuffer": _Buffer,
    "torch._utils._rebuild_tensor_v2": _Tensor,
    "torch.storage._load_from_bytes": _raw,
    "torch.FloatStorage": "<f4",
    "torch.DoubleStorage": "<f8",
    "torch.HalfStorage": "<f2",
    "scipy.sparse.csc.csc_matrix": _Sparse,
    "chumpy.ch.Ch": _Chumpy,
    "chumpy.reordering.Select": _Chumpy,
}
_MODULE_ALIASES = {"numpy._core": "numpy.core", "._csc": ".csc", "__builtin__": "builtins", "copy_reg": "copyreg"}


class _DataUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        for alias, usual in _MODULE_ALIASES.items():
            module = module.replace(alias, usual)
        if f"{module}.{name}" not in _STAND_INS:
            raise pickle.UnpicklingError(f"it asks for {module}.{name}, which is not plain data and was not run")
        return _STAND_INS[f"{module}.{name}"]

    def persistent_load(self, identity: Any) -> Any:
        return identity


def read_pickle(path: Path) -> dict:
    if path.stat().st_size > MAX_PICKLE_BYTES:
        raise InputError(f"{path} is over the limit of {MAX_PICKLE_BYTES / 1e9:g} GB for a pickle.")
    # The collector would walk the growing heap again and again, which triples the time.
    gc.disable()
    try:
        with path.open("rb") as file:
            content = _DataUnpickler(file, encoding="latin-1").load()
    except Exception as error:  # A damaged pickle can raise nearly anything.
        raise InputError(f"{path} is not a pickle of arrays: {error}") from error
    finally:
        gc.enable()
    if not isinstance(content, dict):
        raise InputError(f"{path} holds a {type(content).__name__}, not a dict.")
    return content


def to_array(value: Any) -> np.ndarray:
    """Decode one record. Raises the built-in errors of a failed lookup or conversion if it is malformed."""
    if isinstance(value, _Tensor):
        return stack([value])[0]
    if isinstance(value, _Array):
        _, shape, dtype, fortran, data = value.state
        return np.frombuffer(_raw(data), _plain_type(dtype)).reshape(shape, order="F" if fortran else "C")
    if isinstance(value, _Buffer):
        data, dtype, shape, order = value.arguments[:4]
        return np.frombuffer(data, _plain_type(dtype)).reshape(shape, order=order)
    if isinstance(value, _Sparse):
        data, rows, starts = (to_array(value.state[key]) for key in ("data", "indices", "indptr"))
        dense = np.zeros(value.state["_shape"])
        np.add.at(dense, (rows, np.repeat(np.arange(len(starts) - 1), np.diff(starts))), data)
        return dense
    if isinstance(value, _Chumpy):
        state = value.state
        if "idxs" in state:
            return to_array(state["a"]).ravel()[to_array(state["idxs"])].reshape(state["preferred_shape"])
        return to_array(state["x"])
    return np.asarray(value, float)


def stack(values: list[Any]) -> np.ndarray:
    """Decode a series of arrays or tensors of one shape."""
    if not all(isinstance(value, _Tensor) for value in values):
        return np.array([to_array(value) for value in values])
    # Tensors laid out alike differ only in their numbers, so one header serves them all.
    readers: dict[tuple, tuple[str, int, np.ndarray]] = {}
    rows = []
    for tensor in values:
        key = (len(tensor.storage), tensor.layout)
        if key not in readers:
            readers[key] = _tensor_reader(tensor)
        dtype, start, places = readers[key]
        rows.append(np.frombuffer(tensor.storage, dtype, offset=start)[places])
    return np.array(rows)


def _tensor_reader(tensor: _Tensor) -> tuple[str, int, np.ndarray]:
    """The numbers' type, where they start in the storage, and which of them the tensor views.

    A storage is five pickles (magic number, version, system, description, keys), an 8-byte count and the numbers.
    """
    stream = io.BytesIO(tensor.storage)
    _, _, _, description, _ = (_DataUnpickler(stream).load() for _ in range(5))
    offset, shape, strides = tensor.layout
    if np.prod(shape, dtype=float) > len(tensor.storage):
        raise ValueError(f"a tensor of shape {shape} is larger than its storage")
    return np.dtype(description[1]).str, stream.tell() + 8, offset + np.tensordot(strides, np.indices(shape), 1)
