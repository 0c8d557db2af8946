"""Just enough of ONNX's protobuf encoding to describe a graph.

The `onnx` package would add 20 MB to the installers for this. Field numbers are onnx.proto's.
"""

import struct
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

_IR_VERSION = 9
_OPERATOR_SETS = {"": 17, "com.microsoft": 1}
_ELEMENT_TYPES = {"float32": 1, "uint8": 2, "int32": 6, "int64": 7}
_EXTERNAL = 1


class Graph:
    def __init__(self) -> None:
        self._parts: list[bytes] = []
        self.weights: dict[str, NDArray[Any]] = {}
        """The graph only names these: the runtime is handed them apart."""

    def input(self, name: str, dtype: DTypeLike) -> str:
        self._parts.append(_field(11, _value_info(name, dtype)))
        return name

    def output(self, name: str) -> str:
        self._parts.append(_field(12, _value_info(name, np.float32)))
        return name

    def weight(self, name: str, array: NDArray[Any]) -> str:
        self.weights[name] = array
        location = _field(1, "location") + _field(2, name)
        tensor = _field(1, *array.shape) + _field(2, _ELEMENT_TYPES[array.dtype.name])
        tensor += _field(8, name) + _field(13, location) + _field(14, _EXTERNAL)
        self._parts.append(_field(5, tensor))
        return name

    def apply(
        self, operator: str, inputs: Sequence[str], outputs: Sequence[str] = (), **attributes: float
    ) -> str:
        """Add a node, and return the name of its first output. `operator` may have a domain."""
        outputs = outputs or [f"node{len(self._parts)}"]
        domain, _, kind = operator.rpartition(".")
        node = _field(1, *inputs) + _field(2, *outputs) + _field(4, kind) + _field(7, domain)
        node += _field(5, *(_attribute(name, value) for name, value in attributes.items()))
        self._parts.append(_field(1, node))
        return outputs[0]

    def encode(self) -> bytes:
        """The whole model."""
        sets = [_field(1, domain) + _field(2, number) for domain, number in _OPERATOR_SETS.items()]
        graph = _field(2, "graph") + b"".join(self._parts)
        return _field(1, _IR_VERSION) + _field(7, graph) + _field(8, *sets)


def _value_info(name: str, dtype: DTypeLike) -> bytes:
    tensor_type = _field(1, _ELEMENT_TYPES[np.dtype(dtype).name])
    return _field(1, name) + _field(2, _field(1, tensor_type))


def _attribute(name: str, value: float) -> bytes:
    number, kind = (3, 2) if isinstance(value, int) else (2, 1)
    return _field(1, name) + _field(number, value) + _field(20, kind)


def _field(number: int, *values: float | str | bytes) -> bytes:
    encoded = b""
    for value in values:
        if isinstance(value, str | bytes):
            data = value.encode() if isinstance(value, str) else value
            encoded += _varint(number << 3 | 2) + _varint(len(data)) + data
        elif isinstance(value, int):
            encoded += _varint(number << 3) + _varint(value)
        else:
            encoded += _varint(number << 3 | 5) + struct.pack("<f", value)
    return encoded


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
