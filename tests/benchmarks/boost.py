"""Boost: time and logits against transformers and llama.cpp, memory, and keystrokes saved.

PEER_PYTHON names a Python that has torch and transformers. The window's figures are in `window.py`.
"""

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil

from fewkeys import Engine
from fewkeys.boost import network as network_module
from fewkeys.boost.network import THREADS, Network
from fewkeys.boost.weights import Weights
from tests.benchmarks import llama_cpp
from tests.benchmarks.harness import FEWKEYS, bench, run, seconds, show

DEPTH = 400
TIMED_WORDS = 100  # of each typing text, and three times as many of the long one
_PEAK_MEMORY = """
import sys, fewkeys
engine, text = fewkeys.Engine(boost=sys.argv[1] == "on"), sys.stdin.read()
for end in 1400, 1490, 2900:
    engine.suggest(text[:end].rpartition(" ")[0] + " ")
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def opening(path, words):
    """The documents among a file's first words."""
    text = path.read_text(encoding="utf-8")
    return re.match(rf"(\s*\S+){{{words}}}", text)[0].strip().split("\n\n")


def clocks():
    return np.array([time.perf_counter(), time.process_time()])


def times_per_word(engine, texts):
    """Everything that the engine does until each word is on offer, further passes included."""
    words, start = 0, clocks()
    for text in texts:
        for word in re.finditer(r"\S+", text):
            words += 1
            for end in range(word.start(), word.end()):
                offered = [each.text.lower() for each in engine.suggest(text[:end])]
                if word[0].lower().rstrip(".,!?") in offered:
                    break
    return (clocks() - start) / words


def show_times(through, times, note=""):
    figure = f"{times[0] * 1000:.1f} ms, {times[1] * 1000:.1f} ms of processor{note}"
    show(f"time per word, {THREADS} thread(s)", through, figure)


def log_probabilities(logits):
    return logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)


def compare_logits(peer, texts):
    weights = Weights()
    network, tokens = Network(weights), tuple(peer["tokens"].tolist())
    is_same = weights.tokenizer().split(" ".join(texts))[: len(tokens)] == tokens
    count = len(tokens) + 1
    sees = np.tri(count, dtype=bool)
    ours = log_probabilities(network.run(network.new_memory(), (0, *tokens), sees, range(count)))
    theirs = log_probabilities(peer["logits"])
    divergence = (np.exp(theirs) * (theirs - ours)).sum(axis=1).mean()
    agreement = (ours.argmax(axis=1) == theirs.argmax(axis=1)).mean()
    figure = f"same tokens: {is_same}, KL {divergence:.4f} nats, same first choice {agreement:.1%}"
    show(f"{len(tokens)} logits against transformers'", "library", figure)


def speed(here, texts):
    with Engine(boost=True) as engine:
        engine.suggest("")
        ours = times_per_word(engine, texts)
        before = sum(psutil.Process().cpu_times()[:2])
        time.sleep(2)
        idle = sum(psutil.Process().cpu_times()[:2]) - before
    show_times("library", ours)
    show("processor used in 2 idle seconds", "library", f"{idle * 1000:.0f} ms")
    if not (python := os.environ.get("PEER_PYTHON")):
        show("time per word", "transformers", "not measured: set PEER_PYTHON")
        return
    script, out = Path(__file__).with_name("boost_peer.py"), here.scratch / "peer.npz"
    quiet = os.environ | {"HF_HUB_DISABLE_TELEMETRY": "1"}
    run(python, script, THREADS, out, input=json.dumps(texts).encode(), env=quiet)
    peer = np.load(out)
    ratios = ours / peer["times"]
    show_times("transformers", peer["times"], f" (Boost takes {ratios[0]:.2f}, {ratios[1]:.2f})")
    compare_logits(peer, texts)


def one_pass(here):
    """On one thread, after `DEPTH` tokens, in turn with the peer."""
    network_module.THREADS = 1
    network, model = Network(Weights()), here.scratch / "model.gguf"
    memory, sees = network.new_memory(), np.tri(DEPTH + 32, dtype=bool)
    network.run(memory, range(1000, 1000 + DEPTH), sees[:DEPTH, :DEPTH], [])
    if program := shutil.which("llama-bench"):
        llama_cpp.write_model(model)
    for _ in range(3):
        rows = (sees[at : at + 1, : at + 1] for at in range(DEPTH, DEPTH + 32))
        ours = statistics.mean(seconds(network.run, memory, [1000], row, [0]) for row in rows)
        theirs = program and llama_cpp.seconds_a_token(program, model, DEPTH)
        peer = f"{theirs * 1000:.1f} ms: {theirs / ours:.2f} times" if theirs else "is not on PATH"
        show("one token's pass", "library", f"{ours * 1000:.1f} ms; llama.cpp {peer}")


def peak_megabytes(switch, text):
    command = [sys.executable, "-c", _PEAK_MEMORY, switch]
    return int(subprocess.check_output(command, input=text.encode())) * 1024 / 1e6


def accuracy(here):
    arguments = "typing", *here.typing_texts, "--words", 1500
    command = [*FEWKEYS, "suggest", "--jsonl"]
    plain = here.yardstick(*arguments, command=command)
    for name, row in here.yardstick(*arguments, command=[*command, "--boost"]).items():
        keys = "top1", "top3", "saved", "case", "steady"
        figure = ", ".join(f"{key} {plain[name][key]} to {row[key]}" for key in keys)
        show(f"without and with Boost, {name}", "command", figure)


def main():
    with bench(__doc__) as here:
        run(*FEWKEYS, "boost", "install")
        long = "\n".join(opening(here.shared / "eval/one_author.txt", 3 * TIMED_WORDS))
        texts = [text for path in here.typing_texts for text in opening(path, TIMED_WORDS)]
        speed(here, [*texts, long])
        one_pass(here)
        more = peak_megabytes("on", long * 2) - peak_megabytes("off", long * 2)
        show("more memory at its peak", "library", f"{more:.0f} MB")
        taken = run(*FEWKEYS, "suggest", "--boost", "see you ")
        show("start, load and answer once", "command", f"{taken:.1f} s")
        accuracy(here)


if __name__ == "__main__":
    main()
