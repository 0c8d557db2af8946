"""`fewkeys report`: what is in a corpus, as a page or as JSON."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from fewkeys.analysis.report import describe, write_report
from fewkeys.analysis.tables import plain_text
from fewkeys.cli.index import build_options
from fewkeys.cli.options import add_encoding
from fewkeys.cli.progress import progress_bar
from fewkeys.errors import FewkeysError
from fewkeys.indexing.options import byte_size


def add_texts_and_outputs(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="files, folders, or - for piped text")
    add("-o", "--output", type=Path, metavar="OUT.html", help="write a page with charts")
    add("--json", action="store_true", help="print the figures as JSON")
    add_encoding(parser)


def configure(parser: argparse.ArgumentParser) -> None:
    add_texts_and_outputs(parser)
    add = parser.add_argument
    add(
        "--dictionary",
        dest="dictionaries",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="also count the words outside this list or Hunspell .dic; repeatable",
    )
    add("--language", default=argparse.SUPPRESS, metavar="CODE", help="as in `index build`")
    add(
        "--memory",
        default=argparse.SUPPRESS,
        type=byte_size,
        metavar="SIZE",
        help="stay within this",
    )
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    if not (args.output or args.json):
        raise FewkeysError("say where the report goes: add `-o report.html` or `--json`")
    with progress_bar() as progress:
        if args.output:
            report = write_report(args.paths, args.output, build_options(args), progress)
        else:
            report = describe(args.paths, build_options(args), progress)
    if args.json:
        print(json.dumps(asdict(report)))
    else:
        print(plain_text([], [*report.notes, f"The report is in {args.output}."]))
