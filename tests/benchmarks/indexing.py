"""Indexing: time and memory beside KenLM, growth with size, and adding a file.

Memory is the peak of all the job's processes together, read from Linux's /proc.
"""

import lzma
import math
import os
import random
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fewkeys.index.model import Index
from fewkeys.indexing import corpus_store, pipeline
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.smoothing import kneser_ney
from fewkeys.text.tokens import END, START, UNKNOWN, sentences
from tests.benchmarks.harness import FEWKEYS, bench, seconds, show

UNPRUNED = BuildOptions(min_count=1, vocabulary=900_000, size=10**9)


class Cost(NamedTuple):
    wall: float
    cpu: float
    memory: int

    def __str__(self):
        return f"{self.wall:.2f} s ({self.cpu:.1f} s of CPU), {self.memory / 1e6:,.0f} MB"


def resident(pid):
    with suppress(OSError):
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        lists = [path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")]
        return pages * 4096 + sum(map(resident, " ".join(lists).split()))
    return 0


def cost(*command, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    start, cpu, peak = time.perf_counter(), sum(os.times()[2:4]), 0
    with subprocess.Popen(map(str, command), **quiet, **options) as process:
        while process.poll() is None:
            peak = max(peak, resident(process.pid))
            time.sleep(0.02)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(time.perf_counter() - start, sum(os.times()[2:4]) - cpu, peak)


def build(text, *options):
    """What a first build costs."""
    index = text.with_suffix(".fkx")
    corpus_store.delete(index)
    return cost(*FEWKEYS, "index", "build", text, "-o", index, *options)


def write_perturbed(original, target, words):
    """Copies of a text up to so many words. After the first, a fifth of all words change places."""
    rng, written = random.Random(0), 0
    with target.open("wb") as out:
        for copy in range(100):
            with original.open("rb") as lines:
                for line in lines:
                    chunks = line.split()
                    if copy:
                        first = rng.randrange(5)
                        moved = chunks[first::5]
                        chunks[first::5] = moved[copy:] + moved[:copy]
                    out.write(b" ".join(chunks) + b"\n")
                    written += len(chunks)
                    if written >= words:
                        return


def against_kenlm(run, whole):
    show("the English corpus, with --keep-secrets", "command", build(whole, "--keep-secrets"))
    ours = build(whole)
    show("the English corpus as one file, order 4", "command", ours)
    if run.kenlm:
        script = (
            '"$0/lmplz" -o 4 -S 2G -T . --prune 0 1 --skip_symbols < "$1" > all.arpa'
            ' && "$0/build_binary" -q 8 -b 8 trie all.arpa all.bin'
        )
        theirs = cost("sh", "-c", script, run.kenlm.resolve(), whole, cwd=run.scratch)
        show("the same", "KenLM", f"{theirs}: {theirs.wall / ours.wall:.2f} times ours")
    return ours


def small_file(run, index, full):
    small = run.scratch / "small.txt"
    small.write_bytes((run.shared / "eval/one_author.txt").read_bytes()[:100_000])
    show("a 100 KB file", "command", build(small))
    took = seconds(pipeline.build, [small], run.scratch / "library.fkx")
    show("a 100 KB file", "library", f"{took:.2f} s")
    for verb, what in ("add", "adding it to"), ("remove", "removing it from"):
        took = cost(*FEWKEYS, "index", verb, index, small)
        share = f"{took.wall / full.wall:.2f} of a build"
        show(f"{what} the English corpus's index", "command", f"{took}; {share}")


def growth(run, whole):
    text, took = run.scratch / "grown.txt", {}
    for words in 10**7, 10**8:
        write_perturbed(whole, text, words)
        took[words] = build(text)
        show(f"{words // 10**6} million words", "command", took[words])
    ratio = took[10**8].wall / took[10**7].wall
    show("ten times the words", "command", f"{ratio:.1f} times as long; n log n is {80 / 7:.1f}")
    show("100 million words, --memory 500M", "command", build(text, "--memory", "500M"))


def perplexity(run, whole):
    """Both train on the same tokens, as the index spells them, and score the same held-out ones."""
    lines = whole.read_text(encoding="utf-8").split("\n")
    text = run.scratch / "sample.txt"
    text.write_text("\n".join(lines[::50]), encoding="utf-8")
    pipeline.build([text], text.with_suffix(".fkx"), UNPRUNED)
    index = Index(text.with_suffix(".fkx"))
    model = kneser_ney(pipeline.count([text], UNPRUNED))
    train, test = (
        [index.encode([START, *sentence, END]) for sentence in sentences("\n".join(part))]
        for part in (lines[::50], lines[25::1000])
    )
    padded = [[ids[0]] * 2 + ids for ids in test]
    rows = [ids[at : at + 4] for ids in padded for at in range(len(ids) - 3)]
    exact = math.exp(-np.log(model.probabilities(np.array(rows))).mean())
    packed = math.exp(-np.log([index.probability(row[:3], row[3]) for row in rows]).mean())
    show("perplexity, unpruned", "library", f"{exact:.2f}; {packed:.2f} in a byte a score")
    if run.kenlm:
        words = [word.replace(UNKNOWN, "<other>") for word in index.vocabulary.words]
        train, test = (
            "".join(" ".join(words[id_] for id_ in ids[1:-1]) + "\n" for ids in part)
            for part in (train, test)
        )

        def kenlm(program, *arguments, given):
            command = [run.kenlm.resolve() / program, *arguments]
            options = {"capture_output": True, "check": True, "encoding": "utf-8"}
            return subprocess.run(command, input=given, cwd=run.scratch, **options).stdout

        kenlm("lmplz", "-o", "4", "-S", "500M", "-T", ".", "--arpa", "sample.arpa", given=train)
        theirs = float(kenlm("query", "-v", "summary", "sample.arpa", given=test).split()[3])
        show("the same", "KenLM", f"{theirs:.2f}; ours differs by {exact / theirs - 1:+.2%}")


def main():
    with bench(__doc__) as run:
        whole = run.scratch / "all.txt"
        with whole.open("wb") as out:
            for part in sorted((run.shared / "corpus/en").glob("*.xz")):
                out.write(lzma.decompress(part.read_bytes()))
        full = against_kenlm(run, whole)
        small_file(run, whole.with_suffix(".fkx"), full)
        growth(run, whole)
        perplexity(run, whole)


if __name__ == "__main__":
    main()
