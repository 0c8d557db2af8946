"""Analysis: evaluation beside the yardstick, perplexity beside KenLM, a report beside a build."""

import json
import lzma
import subprocess

from fewkeys.analysis.evaluation import evaluate
from fewkeys.analysis.report import write_report
from tests.benchmarks.harness import FEWKEYS, bench, seconds, show
from tests.benchmarks.indexing import cost, perplexity

SHARED_FIGURES = "top1", "top3", "saved"


def agreement(run):
    command = [*FEWKEYS, "evaluate", *run.typing_texts, "--json"]
    ours = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)["files"]
    theirs = run.yardstick("typing", *run.typing_texts, command=[*FEWKEYS, "suggest", "--jsonl"])
    for text, figures in zip(run.typing_texts, ours, strict=True):
        for through, row in ("command", figures), ("yardstick", theirs[text.stem]):
            shares = ", ".join(f"{name} {row[name]:.1f}" for name in SHARED_FIGURES)
            show(f"typing {text.name}", through, f"{row['words']:,} words, {shares}")
    gap = max(
        abs(figures[name] - theirs[text.stem][name])
        for text, figures in zip(run.typing_texts, ours, strict=True)
        for name in SHARED_FIGURES
    )
    show("the widest gap, the yardstick's rounding included", "", f"{gap:.2f} points")


def small_file(run):
    text, page = run.typing_texts[0], run.scratch / "small.html"
    show(f"evaluating {text.name}", "command", cost(*FEWKEYS, "evaluate", text))
    show("the same", "library", f"{seconds(evaluate, [text]):.2f} s")
    show(f"a report on {text.name}", "command", cost(*FEWKEYS, "report", text, "-o", page))
    show("the same", "library", f"{seconds(write_report, [text], page):.2f} s")


def report_against_build(run):
    corpus = run.shared / "corpus/en"
    for memory in "2G", "500M":
        index, limit = run.scratch / f"{memory}.fkx", ("--memory", memory)
        built = cost(*FEWKEYS, "index", "build", corpus, "--order", "5", "-o", index, *limit)
        report = cost(*FEWKEYS, "report", corpus, "-o", run.scratch / "report.html", *limit)
        show(f"the English corpus within {memory}: an order-5 build", "command", built)
        show("a report on it", "command", f"{report}; {report.wall / built.wall:.2f} of a build")


def main():
    with bench(__doc__) as run:
        agreement(run)
        small_file(run)
        report_against_build(run)
        whole = run.scratch / "all.txt"
        parts = sorted((run.shared / "corpus/en").glob("*.xz"))
        whole.write_bytes(b"".join(lzma.decompress(part.read_bytes()) for part in parts))
        perplexity(run, whole)


if __name__ == "__main__":
    main()
