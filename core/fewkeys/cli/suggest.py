"""`fewkeys suggest`: one text from the arguments, or a line of JSON for each of many."""

import argparse
import gc
import json
import sys
from pathlib import Path

from fewkeys.errors import FewkeysError
from fewkeys.suggest.engine import Engine

LONGEST_REQUEST = 64 << 20  # bytes
_USAGE = 'expected {"text": "...", "after": "..."} or {"learn": "..."}'


def configure(parser: argparse.ArgumentParser) -> None:
    given = parser.add_mutually_exclusive_group(required=True)
    given.add_argument("text", nargs="?", metavar="TEXT", help="the text before the cursor")
    given.add_argument(
        "--jsonl", action="store_true", help="answer lines of JSON on standard input"
    )
    parser.add_argument(
        "--index",
        type=Path,
        action="append",
        metavar="PATH",
        help="use just this index in place of your own set (repeatable)",
    )
    parser.add_argument("--boost", action="store_true", help="wait for the neural model")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    with Engine(args.index, boost=args.boost) as engine:
        if args.jsonl:
            _serve(engine)
        else:
            for suggestion in engine.suggest(args.text):
                print(suggestion.text.replace("\n", "\\n"))
    _warn(engine)


def _serve(engine: Engine) -> None:
    gc.freeze()  # or a collection would look through all that start-up made, during a key
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    while line := requests.readline(LONGEST_REQUEST + 1):
        if len(line) > LONGEST_REQUEST:
            raise FewkeysError(f"a request is over {LONGEST_REQUEST >> 20} MB: send less text")
        answers.write(json.dumps(answer(engine, line)).encode() + b"\n")
        answers.flush()
        _warn(engine)


def answer(engine: Engine, line: bytes) -> dict[str, object]:
    """A bad request gets an error for its answer, and the next is served as usual."""
    try:
        request = json.loads(line)
    except (ValueError, RecursionError) as error:
        return {"error": f"not JSON ({error}): {_USAGE}"}
    if isinstance(request, dict):
        text, after, learned = request.get("text"), request.get("after", ""), request.get("learn")
        if isinstance(text, str) and isinstance(after, str):
            return {"suggestions": [each.text for each in engine.suggest(text, after)]}
        if isinstance(learned, str):
            engine.learn(learned)
            return {}
    return {"error": _USAGE}


def _warn(engine: Engine) -> None:
    for problem in engine.take_problems():
        print(f"fewkeys: {problem}", file=sys.stderr)
