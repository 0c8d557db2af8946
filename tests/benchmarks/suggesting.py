"""Suggesting: accuracy and the cost of a key, beside Presage and Onboard."""

import lzma
import re
import sys

from fewkeys import Engine
from fewkeys.text.document import Document
from fewkeys_assets import ENGLISH_INDEX
from tests.benchmarks.harness import FEWKEYS, bench, run, seconds, show, spread

SUGGEST = [*FEWKEYS, "suggest", "--jsonl"]
PEERS = {"Presage": [sys.executable, "presage_peer.py"], "Onboard": ["onboard_peer.py"]}
ACCURACY = ("top1", "top3", "saved", "case", "steady")


def accuracy(figures):
    return ", ".join(f"{name} {figures[name]}" for name in ACCURACY)


def latency(figures):
    return f"p50 {figures['p50']:,.0f} µs, p99 {figures['p99']:,.0f} µs"


def beside_peers(b):
    for name, figures in b.yardstick("typing", *b.typing_texts, command=SUGGEST).items():
        show(f"typing {name}", "command", accuracy(figures))
    ours = b.yardstick("typing", *b.typing_texts, "--words", 1500, command=SUGGEST)["mean"]
    show("a key, 1,500 words of each text", "command", latency(ours))
    for name, (*python, script) in PEERS.items():
        command = [*python, b.shared / "tools/peers" / script]
        theirs = b.yardstick("typing", *b.typing_texts, "--words", 1500, command=command)["mean"]
        ratios = ", ".join(f"{theirs[p] / ours[p]:.1f}" for p in ("p50", "p99"))
        show("a key, 1,500 words of each text", name, f"{latency(theirs)}: {ratios} times ours")
        show("typing, 1,500 words of each text", name, accuracy(theirs))


def by_kind_of_key(b):
    text = (b.shared / "eval/one_author.txt").read_text(encoding="utf-8")[:12_000]
    times = {"next word and phrases": [], "first letter": [], "later letters, with typo search": []}
    with Engine() as engine:
        for word in re.finditer(r"(?<!\S)[A-Za-z]+", text):
            start = text.rfind("\n\n", 0, word.start()) + 1
            for letters in range(min(len(word[0]), 5)):
                before = text[start : word.start() + letters]
                list(times.values())[min(letters, 2)].append(seconds(engine.suggest, before))
    for kind, taken in times.items():
        show(kind, "library", spread(taken))


def in_a_long_document(b):
    with lzma.open(b.shared / "corpus/en/oanc_slate.txt.xz", "rt", encoding="utf-8") as file:
        document, coming = Document(file.read(5_000_000)), file.read(2000)
    with Engine() as engine:

        def press(key):
            document.replace(end := len(document.text), end, key, typed=True)
            engine.suggest_in(document, end + 1)

        times = [seconds(press, key) for key in coming]
    show("a key at the end of 5 MB", "library", f"{spread(times)}, worst {max(times):.2f} s")


def with_several_indexes(b):
    documents = (b.shared / "eval/one_author.txt").read_text(encoding="utf-8").split("\n\n")
    first, second, half = b.scratch / "first.txt", b.scratch / "second.txt", len(documents) // 2
    first.write_text("\n\n".join(documents[:half]), encoding="utf-8")
    second.write_text("\n\n".join(documents[half:]), encoding="utf-8")
    own, german = b.scratch / "own.fkx", b.scratch / "german.fkx"
    run(*FEWKEYS, "index", "build", first, "-o", own)
    run(
        *FEWKEYS,
        "index",
        "build",
        b.shared / "corpus/other/de.txt.xz",
        "-o",
        german,
        "--language=de",
    )
    for name, more in (
        ("bundled alone", []),
        ("and the author's", [own]),
        ("and German", [own, german]),
    ):
        command = [*SUGGEST, *(f"--index={path}" for path in [ENGLISH_INDEX, *more])]
        (author,) = b.yardstick("typing", second, command=command).values()
        mean = b.yardstick("typing", *b.typing_texts, "--words", 3000, command=command)["mean"]
        saved = f"saved {author['saved']} of the author's later text, {mean['saved']} of others'"
        show(f"indexes: {name}", "command", f"{saved}; {latency(mean)}")


def main():
    with bench(__doc__) as b:
        start_up = min(run(*FEWKEYS, "suggest", "Thank you for ") for _ in range(5))
        show("start and answer once", "command", f"{start_up:.3f} s")
        show("Engine()", "library", f"{min(seconds(Engine) for _ in range(5)):.3f} s")
        beside_peers(b)
        by_kind_of_key(b)
        in_a_long_document(b)
        with_several_indexes(b)


if __name__ == "__main__":
    main()
