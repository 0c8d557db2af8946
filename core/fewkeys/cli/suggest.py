"""`fewkeys suggest`: one text from the arguments, or a line of JSON for each of many."""

import argparse
from pathlib import Path

from fewkeys.cli import jsonl
from fewkeys.suggest.engine import Engine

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
            jsonl.serve(engine, answer, _USAGE)
        else:
            for suggestion in engine.suggest(args.text):
                print(suggestion.text.replace("\n", "\\n"))
    jsonl.warn(engine)


def answer(engine: Engine, request: dict[str, object]) -> dict[str, object] | None:
    text, after, learned = request.get("text"), request.get("after", ""), request.get("learn")
    if isinstance(text, str) and isinstance(after, str):
        return {"suggestions": [each.text for each in engine.suggest(text, after)]}
    if isinstance(learned, str):
        engine.learn(learned)
        return {}
    return None
