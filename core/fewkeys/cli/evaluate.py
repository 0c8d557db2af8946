"""`fewkeys evaluate`: how well indexes predict a text, or would if built on it."""

import argparse
import json
from dataclasses import asdict, fields
from itertools import chain, count
from pathlib import Path

from fewkeys.analysis.comparison import Comparison, compare
from fewkeys.analysis.evaluation import WORDS, Evaluation, evaluate
from fewkeys.analysis.holdout import SHARE, evaluate_held_out
from fewkeys.analysis.pages import check_place
from fewkeys.analysis.summary import as_text, write_page
from fewkeys.cli.index import add_build_options, build_options
from fewkeys.cli.progress import progress_bar
from fewkeys.cli.report import add_texts_and_outputs
from fewkeys.errors import FewkeysError
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.pipeline import Progress


def configure(parser: argparse.ArgumentParser) -> None:
    add_texts_and_outputs(parser)
    add = parser.add_argument
    add(
        "--index",
        type=Path,
        action="append",
        metavar="PATH",
        help="use just this index in place of your own set (repeatable)",
    )
    add("--boost", action="store_true", help="wait for the neural model")
    add(
        "--words", type=int, default=WORDS, metavar="N", help=f"type about so many a file ({WORDS})"
    )
    add(
        "--holdout",
        type=float,
        metavar="SHARE",
        help="build on the text but for this share of its documents, and type those",
    )
    add(
        "--compare",
        action="store_true",
        help=f"hold out ({SHARE}) and test each method, order and size; "
        "the options below are for this and --holdout, where --seed also picks the documents",
    )
    add_build_options(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    if args.words < 1:
        raise FewkeysError("--words must be 1 or more")
    page = args.output or (_free_name() if args.compare and not args.json else None)
    if page:
        check_place(page, args.paths)
    with progress_bar() as progress:
        result = _measure(args, progress)
    print(json.dumps(asdict(result)) if args.json else as_text(result))
    if page:
        write_page(result, page)
        if not args.json:
            print(f"\nThe charts are in {page}.")


def _free_name() -> Path:
    numbered = (Path(f"comparison-{number}.html") for number in count(2))
    return next(path for path in chain([Path("comparison.html")], numbered) if not path.exists())


def _measure(args: argparse.Namespace, progress: Progress | None) -> Evaluation | Comparison:
    manner = {"boost": args.boost, "words": args.words, "progress": progress}
    if args.holdout is None and not args.compare:
        if any(field.name in args for field in fields(BuildOptions) if field.name != "encoding"):
            raise FewkeysError("options for building an index need --holdout or --compare")
        return evaluate(args.paths, args.index, encoding=args.encoding, **manner)
    if args.index:
        raise FewkeysError("--holdout and --compare build their own indexes: leave out --index")
    measure = compare if args.compare else evaluate_held_out
    share = SHARE if args.holdout is None else args.holdout
    return measure(args.paths, share, build_options(args), **manner)
