"""Run every benchmark in turn, handing each the same arguments."""

import subprocess
import sys

TOPICS = "suggesting typos vocabulary safety learning window indexing sources analysis".split()
NEEDING_MORE = (
    "everywhere",
    "proofreading",
    "access",
    "boost",
    "frozen",
)  # programs, the model, the bundle

failed = [
    topic
    for topic in (*TOPICS, *NEEDING_MORE)
    if subprocess.call([sys.executable, "-m", f"tests.benchmarks.{topic}", *sys.argv[1:]])
]
sys.exit(f"\nThese did not finish: {', '.join(failed)}" if failed else 0)
