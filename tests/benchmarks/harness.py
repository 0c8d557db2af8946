"""What the benchmarks share: their arguments, the yardstick, and how a figure is printed."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

FEWKEYS = [sys.executable, "-m", "fewkeys"]


@dataclass(frozen=True)
class Bench:
    shared: Path
    scratch: Path
    kenlm: Path | None

    @property
    def typing_texts(self):
        return sorted((self.shared / "eval/typing").glob("*.txt"))

    def yardstick(self, *arguments, command):
        """The yardstick's figures by file; the last is the mean, if there are several."""
        line = [sys.executable, self.shared / "tools/yardstick.py", *arguments, "--", *command]
        output = subprocess.run(map(str, line), check=True, stdout=subprocess.PIPE).stdout
        return {row.pop("file"): row for row in map(json.loads, output.splitlines())}


@contextmanager
def bench(description) -> Iterator[Bench]:
    """Read the command line, and give the benchmark a scratch folder and an empty profile."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--shared", type=Path, required=True, help="holds corpus, eval and tools")
    parser.add_argument("--kenlm", type=Path, help="holds lmplz, build_binary and query")
    args = parser.parse_args()
    print(f"\n{description.splitlines()[0]}", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FEWKEYS_HOME"] = str(Path(scratch, "home"))
        yield Bench(args.shared.resolve(), Path(scratch), args.kenlm)


def show(what, through, figure):
    """One row: the feature and its input, the interface or peer, and the result."""
    print(f"  {what:<52}{through:<16}{figure}", flush=True)


def seconds(action, *arguments, **options):
    start = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - start


def run(*command, **options):
    """Run a program quietly, and return how many seconds it took."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "check": True}
    return seconds(subprocess.run, [str(part) for part in command], **quiet | options)


def spread(times):
    """The median and 99th percentile of some times in seconds."""
    ordered = sorted(times)
    return ", ".join(f"p{p} {ordered[len(ordered) * p // 100] * 1e6:,.0f} µs" for p in (50, 99))
