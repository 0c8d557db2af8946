"""Run every benchmark in turn, handing each the same arguments."""

import subprocess
import sys

TOPICS = """
    suggesting typos vocabulary safety learning window commands indexing sources analysis
    everywhere proofreading access boost frozen
""".split()

failed = [
    topic
    for topic in TOPICS
    if subprocess.call([sys.executable, "-m", f"tests.benchmarks.{topic}", *sys.argv[1:]])
]
sys.exit(f"\nThese did not finish: {', '.join(failed)}" if failed else 0)
