"""Boost's peer for one pass: llama.cpp, on the same model in Q8_0."""

import json
import subprocess

import gguf
import numpy as np

from fewkeys.boost.weights import CACHED_HEADS, HEADS, LAYERS, WIDTH, ZERO, Weights

_INNER_WIDTH = 1536
_MATRICES = {
    "self_attn.q_proj": ("attn_q", WIDTH),
    "self_attn.k_proj": ("attn_k", WIDTH),
    "self_attn.v_proj": ("attn_v", WIDTH),
    "self_attn.o_proj": ("attn_output", WIDTH),
    "mlp.gate_proj": ("ffn_gate", WIDTH),
    "mlp.up_proj": ("ffn_up", WIDTH),
    "mlp.down_proj": ("ffn_down", _INNER_WIDTH),
}
_VECTORS = {"input_layernorm": "attn_norm", "post_attention_layernorm": "ffn_norm"}


def write_model(path):
    """For timing alone: it has no tokenizer, and its heads are not in llama.cpp's order."""
    weights, writer, kind = (
        Weights(),
        gguf.GGUFWriter(path, "llama"),
        gguf.GGMLQuantizationType.Q8_0,
    )

    def add_matrix(ours, theirs, inputs):
        levels, scales = weights.matrix(ours, inputs)
        values = ((levels.astype(np.float32) - ZERO) * scales[..., None]).reshape(-1, inputs)
        writer.add_tensor(f"{theirs}.weight", gguf.quants.quantize(values, kind), raw_dtype=kind)
        return len(values)

    writer.add_vocab_size(add_matrix("embed_tokens", "token_embd", WIDTH))
    writer.add_tensor("output_norm.weight", weights.vector("norm"))
    for layer in range(LAYERS):
        for ours, (theirs, inputs) in _MATRICES.items():
            add_matrix(f"layers.{layer}.{ours}", f"blk.{layer}.{theirs}", inputs)
        for ours, theirs in _VECTORS.items():
            writer.add_tensor(
                f"blk.{layer}.{theirs}.weight", weights.vector(f"layers.{layer}.{ours}")
            )
    writer.add_tokenizer_model("none")
    writer.add_context_length(8192)
    writer.add_embedding_length(WIDTH)
    writer.add_feed_forward_length(_INNER_WIDTH)
    writer.add_block_count(LAYERS)
    writer.add_head_count(HEADS)
    writer.add_head_count_kv(CACHED_HEADS)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def seconds_a_token(program, model, depth):
    options = "-t", "1", "-p", "0", "-n", "32", "-d", str(depth), "-o", "json"
    output = subprocess.check_output([program, "-m", model, *options], stderr=subprocess.DEVNULL)
    return 1 / json.loads(output)[0]["avg_ts"]
