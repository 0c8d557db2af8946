"""Proofreading beside Aspell, and how long it takes."""

import json
import resource
import subprocess
import sys

from fewkeys import Engine
from tests.benchmarks.harness import FEWKEYS, bench, seconds, show

TEXTS = "aac", "blogs", "email", "news"
TIMED_WORDS = 10_000

_ASPELL = """
import json, re, subprocess, sys
options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8", "bufsize": 1}
aspell = subprocess.Popen(["aspell", "-a", "--lang=en", "--encoding=utf-8"], **options)
aspell.stdout.readline()
for line in sys.stdin:
    print("^" + json.loads(line)["text"], file=aspell.stdin)
    marks = []
    while (answer := aspell.stdout.readline().strip()):
        if found := re.match(r"[&#] (\\S+) (?:\\d+ )?(\\d+)(?:: (.*))?", answer):
            start = int(found[2]) - 1
            marks.append([start, start + len(found[1]), (found[3] or "").split(", ")[:3]])
    print(json.dumps({"marks": marks}), flush=True)
"""


def accuracy(here, name, command):
    files = [
        here.shared / "eval/errors.tsv",
        *(here.shared / f"eval/typing/{t}.txt" for t in TEXTS),
    ]
    line = [sys.executable, here.shared / "tools/proofreading.py", *files, "--", *command]
    errors, *texts = map(json.loads, subprocess.check_output(line).splitlines())
    alarms = sum(t["false_alarms"] * t["words"] for t in texts) / sum(t["words"] for t in texts)
    each = ", ".join(str(text["false_alarms"]) for text in texts)
    show("alarms in 1,000 words", name, f"{alarms:.1f} ({each})")
    for kind in "nonword", "real":
        figures = (f"{key} {errors[f'{kind}_{key}']}" for key in ("found", "top1", "top3"))
        show(f"{kind} errors", name, ", ".join(figures))


def processor_seconds(*command):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main():
    with bench(__doc__) as here:
        words = (here.shared / "eval/one_author.txt").read_text("utf-8").split(" ")
        for count in 100, TIMED_WORDS, len(words):
            (file := here.scratch / "text.txt").write_text(" ".join(words[:count]), "utf-8")
            taken = processor_seconds(*FEWKEYS, "check", file)
            show(f"check {count:,} words, with start-up", "command", f"{taken:.2f} s of processor")
            with Engine() as engine:
                taken = seconds(engine.check, file.read_text("utf-8"))
            show(f"check {count:,} words", "library", f"{taken:.2f} s")
            taken = processor_seconds("sh", "-c", 'sed "s/^/^/" "$0" | aspell -a --lang=en', file)
            show(f"check {count:,} words, with start-up", "Aspell", f"{taken:.2f} s of processor")
        accuracy(here, "Aspell", [sys.executable, "-c", _ASPELL])
        accuracy(here, "command", [*FEWKEYS, "check", "--jsonl"])
        accuracy(here, "with Boost", [*FEWKEYS, "check", "--jsonl", "--boost"])


if __name__ == "__main__":
    main()
