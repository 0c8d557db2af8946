"""Boost's peer: the same model in transformers on PyTorch, with one cached pass for each word.

Run by `boost.py` as `PYTHON boost_peer.py THREADS OUT.npz`, with a JSON list of texts as its input.
"""

import json
import re
import sys
import time

import numpy as np
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

MODEL = "HuggingFaceTB/SmolLM2-135M"


def times_per_word(model, tokenizer, texts):
    """Wall and processor seconds."""
    words, start = 0, np.array([time.perf_counter(), time.process_time()])
    for text in texts:
        cache = None
        for word in re.findall(r"\s*\S+", text):
            tokens = torch.tensor([tokenizer(word).input_ids])
            cache = model(tokens, past_key_values=cache, logits_to_keep=1).past_key_values
            words += 1
    return (np.array([time.perf_counter(), time.process_time()]) - start) / words


def main():
    torch.set_num_threads(int(sys.argv[1]))
    torch.set_grad_enabled(False)
    texts, tokenizer = json.load(sys.stdin), AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.float32)
    tokens = tokenizer(" ".join(texts)).input_ids[:500]
    logits = model(torch.tensor([[0, *tokens]])).logits[0].numpy()
    times = times_per_word(model, tokenizer, texts)
    np.savez(sys.argv[2], tokens=tokens, logits=logits, times=times)


if __name__ == "__main__":
    main()
