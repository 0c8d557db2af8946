"""`fewkeys check`: the mistakes in text files, or in lines of JSON."""

import argparse
import re
import sys
from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from fewkeys.app.text_files import TextFile
from fewkeys.cli import jsonl, options
from fewkeys.errors import FewkeysError, printable
from fewkeys.proofreading.proofreader import Mistake
from fewkeys.suggest.engine import Engine

_USAGE = 'expected {"text": "..."}'
_FOUND, _FAILED = 1, 2


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It exits with 1 if there are mistakes, and with 2 if a file cannot be read."
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="a text file")
    parser.add_argument(
        "--jsonl", action="store_true", help="answer lines of JSON on standard input"
    )
    parser.add_argument("--boost", action="store_true", help="let the neural model judge too")
    options.add_encoding(parser)
    parser.set_defaults(run=partial(_run, parser))


def _run(parser: argparse.ArgumentParser, args: argparse.Namespace) -> int:
    if bool(args.files) == args.jsonl:
        parser.error("name the files to check, or else give --jsonl")
    with Engine(boost=args.boost) as engine:
        if args.jsonl:
            jsonl.serve(engine, _answer, _USAGE)
            return 0
        statuses = [_check_file(engine, path, args.encoding) for path in args.files]
    jsonl.warn(engine)
    return max(statuses)


def _answer(engine: Engine, request: dict[str, object]) -> dict[str, object] | None:
    text = request.get("text")
    return {"marks": [each[:3] for each in engine.check(text)]} if isinstance(text, str) else None


def _check_file(engine: Engine, path: Path, encoding: str | None) -> int:
    try:
        file = TextFile.open(path, encoding)
    except FewkeysError as error:
        print(f"fewkeys: {error}", file=sys.stderr)
        return _FAILED
    if file.doubt:
        print(f"fewkeys: {file.doubt}", file=sys.stderr)
    text = file.text
    mistakes = engine.check(text)
    for line in _report(text, mistakes):
        print(printable(f"{path}:{line}"))
    return _FOUND if mistakes else 0


def _report(text: str, mistakes: list[Mistake]) -> Iterator[str]:
    starts = [0, *(match.end() for match in re.finditer("\n", text))]
    for start, end, fixes, kind in mistakes:
        line = bisect_right(starts, start)
        advice = f" -> {', '.join(fixes)}" if fixes else ""
        yield f"{line}:{start - starts[line - 1] + 1}: {kind}: {text[start:end]}{advice}"
