"""`fewkeys index import` and `export`."""

import argparse
from pathlib import Path
from typing import Any

from fewkeys.index.model import ORDERS
from fewkeys.indexing.options import BuildOptions, byte_size


def add_commands(commands: Any) -> None:
    defaults = BuildOptions()
    parser = commands.add_parser("import", help="make an index of a model in an ARPA file")
    parser.add_argument("model", type=Path, metavar="MODEL.arpa", help="plain, .gz, .bz2 or .xz")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.fkx")
    parser.add_argument("--language", default=defaults.language, metavar="CODE")
    parser.add_argument("--order", type=int, default=ORDERS[-1], help="leave out longer n-grams")
    parser.add_argument(
        "--vocabulary", type=int, default=defaults.vocabulary, help="the most words"
    )
    parser.add_argument("--size", type=byte_size, default=defaults.size, help="such as 20M")
    parser.set_defaults(run=_import)

    parser = commands.add_parser("export", help="write an index as an ARPA file")
    parser.add_argument("index", type=Path, metavar="INDEX.fkx")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="OUT.arpa",
        help="gzipped if it ends in .gz",
    )
    parser.set_defaults(run=_export)


def _import(args: argparse.Namespace) -> None:
    from fewkeys.indexing.arpa import import_arpa

    options = BuildOptions(args.order, args.language, vocabulary=args.vocabulary, size=args.size)
    _tell(args.output, import_arpa(args.model, args.output, options)["ngrams"])


def _export(args: argparse.Namespace) -> None:
    from fewkeys.indexing.arpa import export_arpa

    _tell(args.output, export_arpa(args.index, args.output))


def _tell(out: Path, counts: list[int]) -> None:
    orders = ", ".join(f"{count:,} {order}-grams" for order, count in enumerate(counts, 1))
    print(f"Wrote {out}: {orders}")
