"""The transformer on ONNX Runtime. It reads a tree of tokens in one pass, into a KV cache."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fewkeys.boost.onnx_writer import Graph
from fewkeys.boost.weights import (
    BLOCK,
    CACHED_HEADS,
    HEAD_WIDTH,
    HEADS,
    LAYERS,
    WIDTH,
    ZERO,
    Weights,
)

CAPACITY = 1024
THREADS = max(1, min(4, (os.cpu_count() or 1) // 2))
_INNER_WIDTH = 1536
_ROTARY_BASE = 100_000.0
_INT8_ARITHMETIC = 4
_EPSILON = 1e-5
_UNSEEN = -1e9


@dataclass
class Memory:
    """Each layer's keys and values, by slot. The runtime writes them in place."""

    binding: Any
    array: NDArray[np.float32]

    def move(self, slots: Sequence[int], to: int) -> None:
        self.array[..., to : to + len(slots), :] = self.array[..., slots, :]


class Network:
    def __init__(self, weights: Weights) -> None:
        runtime = _runtime()
        options = runtime.SessionOptions()
        options.intra_op_num_threads = THREADS
        options.add_session_config_entry("session.force_spinning_stop", "1")  # rest between passes
        options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False  # no two passes have the same shapes
        options.log_severity_level = 4  # failures arrive as exceptions
        graph = _Llama(weights)
        wrap = runtime.OrtValue.ortvalue_from_numpy
        values = [wrap(array) for array in graph.weights.values()]
        options.add_external_initializers(list(graph.weights), values)
        self._session = runtime.InferenceSession(graph.encode(), options, ["CPUExecutionProvider"])
        # The runtime has its own copy of the rest, so the file can be let go, and even removed.
        self._embeddings = [part.copy() for part in weights.matrix("embed_tokens", WIDTH)]

    def new_memory(self) -> Memory:
        binding, wrap = self._session.io_binding(), _runtime().OrtValue.ortvalue_from_numpy
        array = np.zeros((2 * LAYERS, 1, CACHED_HEADS, CAPACITY, HEAD_WIDTH), np.float32)
        for number, part in enumerate(map(wrap, array)):
            binding.bind_ortvalue_input(f"past{number}", part)
            binding.bind_ortvalue_output(f"present{number}", part)
        return Memory(binding, array)

    def run(
        self, memory: Memory, tokens: Sequence[int], sees: NDArray[np.bool_], wanted: Sequence[int]
    ) -> NDArray[np.float32]:
        """Read tokens into the last slots, and give the logits after the `wanted` ones.

        `sees` has a row for each token and a column for each slot: those before it in its text,
        and its own. That also gives its position.
        """
        levels, scales = (part[list(tokens)] for part in self._embeddings)
        embedded = (levels.astype(np.float32) - ZERO) * scales[..., None]
        inputs = {
            "embedded": embedded.reshape(1, -1, WIDTH),
            "last": np.array([sees.shape[1] - 1], np.int32),
            "length": np.array(sees.shape[1], np.int32),
            "positions": sees.sum(axis=1, dtype=np.int64)[None] - 1,
            "bias": np.where(sees, np.float32(0), np.float32(_UNSEEN))[None, None],
            "wanted": np.array(wanted, np.int64),
        }
        for name, array in inputs.items():
            memory.binding.bind_cpu_input(name, array)
        logits = np.empty((1, len(wanted), len(self._embeddings[0])), np.float32)
        memory.binding.bind_output("logits", "cpu", 0, np.float32, logits.shape, logits.ctypes.data)
        self._session.run_with_iobinding(memory.binding)
        return logits.reshape(logits.shape[1:])


def _runtime() -> ModuleType:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # releases from 1.29 on would report to their maker
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    runtime: ModuleType = onnxruntime
    return runtime


class _Llama(Graph):
    """The published architecture, under the published names of its weights."""

    def __init__(self, weights: Weights) -> None:
        super().__init__()
        self._stored = weights
        rates = _ROTARY_BASE ** -(np.arange(0, HEAD_WIDTH, 2) / HEAD_WIDTH)
        angles = np.outer(np.arange(CAPACITY), rates)
        self._places = [
            self.input("last", np.int32),
            self.input("length", np.int32),
            self.weight("cosines", np.cos(angles).astype(np.float32)),
            self.weight("sines", np.sin(angles).astype(np.float32)),
            self.input("positions", np.int64),
            self.input("bias", np.float32),
        ]
        state = self.input("embedded", np.float32)
        for layer in range(LAYERS):
            state = self.apply("Add", [state, self._attend(state, layer)])
            state = self.apply("Add", [state, self._feed_forward(state, layer)])
        state = self.apply("Gather", [state, self.input("wanted", np.int64)], axis=1)
        logits = self._project(self._normalise(state, "norm"), "embed_tokens")
        self.apply("Identity", [logits], [self.output("logits")])

    def _attend(self, state: str, layer: int) -> str:
        state = self._normalise(state, f"layers.{layer}.input_layernorm")
        projected = [self._project(state, f"layers.{layer}.self_attn.{x}_proj") for x in "qkv"]
        parts = 2 * layer, 2 * layer + 1
        past = [self.input(f"past{number}", np.float32) for number in parts]
        attended = self.apply(
            "com.microsoft.GroupQueryAttention",
            [*projected, *past, *self._places],
            [f"attended{layer}", *(self.output(f"present{number}") for number in parts)],
            num_heads=HEADS,
            kv_num_heads=CACHED_HEADS,
            do_rotary=1,
        )
        return self._project(attended, f"layers.{layer}.self_attn.o_proj")

    def _feed_forward(self, state: str, layer: int) -> str:
        state = self._normalise(state, f"layers.{layer}.post_attention_layernorm")
        gate, up = (self._project(state, f"layers.{layer}.mlp.{x}_proj") for x in ("gate", "up"))
        gate = self.apply("com.microsoft.QuickGelu", [gate], alpha=1.0)  # which is SiLU
        inner = self.apply("Mul", [gate, up])
        return self._project(inner, f"layers.{layer}.mlp.down_proj", _INNER_WIDTH)

    def _normalise(self, state: str, name: str) -> str:
        gains = self.weight(name, self._stored.vector(name))
        return self.apply("SimplifiedLayerNormalization", [state, gains], epsilon=_EPSILON)

    def _project(self, state: str, name: str, inputs: int = WIDTH) -> str:
        levels, scales = self._stored.matrix(name, inputs)
        return self.apply(
            "com.microsoft.MatMulNBits",
            [state, self.weight(name, levels), self.weight(f"{name}.scales", scales)],
            K=inputs,
            N=len(levels),
            bits=8,
            block_size=BLOCK,
            accuracy_level=_INT8_ARITHMETIC,
        )
