"""Typo search: how often it finds the word, and how quickly, beside Aspell."""

import sys
import tracemalloc

from fewkeys import Engine
from fewkeys.index.model import Index
from fewkeys.parameters import Parameters
from fewkeys.spelling.speller import Speller
from fewkeys.suggest.offensive import is_offensive_phrase
from fewkeys_assets import ENGLISH_INDEX
from tests.benchmarks.harness import FEWKEYS, bench, seconds, show, spread

SUGGEST = [*FEWKEYS, "suggest", "--jsonl"]


def figures(row, *names):
    shares = [f"{name} {row[name]}" for name in names]
    return ", ".join([*shares, f"p50 {row['p50']:,.0f} µs", f"p99 {row['p99']:,.0f} µs"])


def through_the_yardstick(run, pairs):
    aspell = [sys.executable, run.shared / "tools/peers/speller_peer.py", "aspell"]
    for name, command in ("command", SUGGEST), ("Aspell", aspell):
        row = run.yardstick("typos", pairs, command=command)["typos"]
        show("misspellings, each alone", name, figures(row, "top1", "top3"))
    row = run.yardstick("typing", *run.typing_texts, "--misspell", pairs, command=SUGGEST)["mean"]
    show("misspellings in running text", "command", figures(row, "rescued", "saved", "steady"))


def key_by_key(misspellings):
    beginnings = [word[:end] for word in misspellings for end in range(2, len(word) + 1)]
    with Engine(personal=False) as engine:
        for what, lead in ("no text", ""), ("100 kB", "It was a long day for us all. " * 3400):
            times = [seconds(engine.suggest, lead + typed) for typed in beginnings]
            show(f"each key of a misspelling, after {what}", "library", spread(times))


def search_alone(misspellings):
    index = Index(ENGLISH_INDEX)

    def search(words):
        speller = Speller(index.vocabulary, True, Parameters())
        return speller, [seconds(speller.near, word, index.unigrams, 0.0) for word in words]

    _, (spelling, sound) = search(["te", "teh"])
    firsts = f"{spelling * 1e3:.1f} ms, {sound * 1e3:.1f} ms"
    show("first search by spelling, and by sound", "library", firsts)
    _, times = search(misspellings)
    show(f"a whole misspelling among {len(index.vocabulary):,} words", "library", spread(times))
    tracemalloc.start()
    _kept = search(misspellings)
    show(
        "memory after all of them", "library", f"{tracemalloc.get_traced_memory()[0] / 1e6:.1f} MB"
    )
    tracemalloc.stop()


def filter_coverage(path):
    entries = path.read_text(encoding="utf-8").splitlines()
    caught = sum(is_offensive_phrase(entry.replace("-", " ").split()) for entry in entries)
    show("entries of a public list of offensive words", "library", f"{caught} of {len(entries)}")


def main():
    with bench(__doc__) as run:
        pairs = run.shared / "eval/typos.tsv"
        rows = pairs.read_text(encoding="utf-8").lower().splitlines()
        misspellings = [row.split("\t")[0] for row in rows]
        through_the_yardstick(run, pairs)
        search_alone(misspellings)
        key_by_key(misspellings[:500])
        filter_coverage(run.shared / "eval/offensive.txt")


if __name__ == "__main__":
    main()
