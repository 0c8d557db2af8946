"""`fewkeys index`: build, change, describe, import and export indexes."""

import argparse
import sys
from collections.abc import Callable
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import Any

from fewkeys.cli.options import add_encoding
from fewkeys.cli.progress import progress_bar
from fewkeys.errors import counted, printable
from fewkeys.index.model import ORDERS, Index
from fewkeys.index.vocabulary import FIRST_WORD
from fewkeys.indexing import corpus_store, pipeline
from fewkeys.indexing.options import BuildOptions, byte_size, favour, size_text
from fewkeys.indexing.reading.formats import is_arpa
from fewkeys.indexing.smoothing import ESTIMATORS
from fewkeys.storage.container import BadIndexError
from fewkeys.storage.encodings import with_remedy

_PATHS = "files, folders, or - for standard input"
_IMPORT_OPTIONS = ("order", "language", "vocabulary", "size", "encoding")


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        name: str, summary: str, run: Callable[[argparse.Namespace], object]
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        added.set_defaults(run=run)
        if name != "build":
            added.add_argument("index", type=Path, metavar="INDEX.fkx")
        return added

    build = command("build", "make an index of some text", _build)
    build.add_argument("paths", nargs="+", type=Path, metavar="PATH", help=_PATHS)
    build.add_argument("-o", "--output", dest="index", type=Path, required=True, metavar="OUT.fkx")
    add_build_options(build)
    build.add_argument(
        "--favour",
        type=favour,
        action="append",
        default=[],
        metavar="SHARE=PATTERN[,...]",
        help="give files so named this share of the weight, as in '0.2=letter*'; repeatable",
    )
    build.add_argument(
        "--word-classes",
        action="store_true",
        help="learn words' topics and roles: slow, for much text",
    )
    add = command("add", "add files to an index, or read them anew", _add)
    add.add_argument("paths", nargs="+", type=Path, metavar="PATH", help=_PATHS)
    remove = command("remove", "take files out of an index", _remove)
    remove.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="they may be gone")
    refresh = command("refresh", "read again the files of an index that have changed", _refresh)
    for reader in build, add, refresh:
        add_encoding(reader)
    command("info", "describe an index", _describe)
    command("delete", "delete an index, with the private file beside it", _delete)
    _add_arpa_commands(commands)


def add_build_options(parser: argparse.ArgumentParser) -> None:
    """The options that evaluation shares with building. `build_options` reads them back."""
    usual = BuildOptions()
    option = partial(parser.add_argument, default=argparse.SUPPRESS)
    number, size = partial(option, type=int, metavar="N"), partial(option, type=byte_size)
    lists = partial(option, type=Path, action="append", metavar="FILE")
    number("--order", choices=ORDERS, help=f"words in the longest n-grams, 2 to 5 ({usual.order})")
    option("--language", metavar="CODE", help="such as de (found from the text)")
    option("--smoothing", choices=ESTIMATORS, help=f"({usual.smoothing})")
    number("--min-count", help="leave out rarer words and n-grams (1; 2 for a large corpus)")
    number("--vocabulary", help=f"keep this many of the commonest words ({usual.vocabulary})")
    size("--size", help=f"prune the index to fit ({size_text(usual.size)})")
    size("--memory", metavar="SIZE", help=f"stay within this ({size_text(usual.memory)})")
    option("--sample", type=float, metavar="SHARE", help="read this share of lines, such as 0.1")
    number("--seed", help=f"decides which lines are in the sample ({usual.seed})")
    option("--keep-secrets", action="store_true", help="keep what is said about passwords")
    lists("--block", help="leave out the words in this list; repeatable")
    lists(
        "--dictionary",
        dest="dictionaries",
        help="keep only the words in this list or Hunspell .dic; repeatable",
    )


def build_options(args: argparse.Namespace) -> BuildOptions:
    names = [field.name for field in fields(BuildOptions)]
    given = {name: value for name, value in vars(args).items() if name in names}
    given |= {name: tuple(value) for name, value in given.items() if isinstance(value, list)}
    return BuildOptions(**given)


def _build(args: argparse.Namespace) -> None:
    options, usual = build_options(args), BuildOptions()
    shared = {name: getattr(options, name) for name in _IMPORT_OPTIONS}
    if len(args.paths) == 1 and options == replace(usual, **shared) and is_arpa(args.paths[0]):
        order = options.order if "order" in args else ORDERS[-1]
        _import_model(args.paths[0], args.index, replace(options, order=order))
    else:
        _run(partial(pipeline.build, args.paths, args.index, options), args.index)


def _add(args: argparse.Namespace) -> None:
    _run(partial(pipeline.add, args.index, args.paths, encoding=args.encoding), args.index)


def _remove(args: argparse.Namespace) -> None:
    _run(partial(pipeline.remove, args.index, args.paths), args.index)


def _refresh(args: argparse.Namespace) -> None:
    _run(partial(pipeline.refresh, args.index, encoding=args.encoding), args.index)


def _delete(args: argparse.Namespace) -> None:
    if args.index.suffix != ".fkx" or not corpus_store.location(args.index).exists():
        Index(args.index)  # refuses any other kind of file
    corpus_store.delete(args.index)


def _run(job: Callable[[pipeline.Progress | None], pipeline.Summary], index: Path) -> None:
    with progress_bar() as progress:
        summary = job(progress)
    for line in summary.skipped:
        print(f"fewkeys: skipped: {printable(line)}", file=sys.stderr)
    skipped = f", {len(summary.skipped):,} skipped" if summary.skipped else ""
    print(
        f"{index}: {counted(summary.words, 'word')} from {counted(summary.files, 'file')}{skipped};"
        f" {counted(summary.vocabulary, 'distinct word')} and {counted(summary.ngrams, 'n-gram')}"
        f" in {size_text(summary.size)}"
    )
    for line in *summary.notes, *with_remedy(summary.doubts):
        print(line)


def _describe(args: argparse.Namespace) -> None:
    try:
        rows = _facts(Index(args.index))
    except (LookupError, TypeError, ValueError) as error:
        raise BadIndexError(args.index, "has a damaged header") from error
    for label, value in rows:
        print(f"{label:<16}{printable(str(value))}")


def _facts(index: Index) -> list[tuple[str, str]]:
    header, size = index.header, index.path.stat().st_size
    rows = [
        ("size", f"{size_text(size)} ({size:,} bytes)"),
        ("language", index.language.code),
        ("order", str(index.order)),
        ("smoothing", header.get("smoothing", "not known")),
        ("vocabulary", counted(len(index.vocabulary) - FIRST_WORD, "word")),
        *((f"{n}-grams", f"{count:,}") for n, count in enumerate(header["ngrams"][1:], 2)),
    ]
    if index.rare:
        rows.insert(5, ("rare words", f"{len(index.rare):,}, with no n-grams"))
    if "min_counts" in header:
        rows.append(("minimum counts", ", ".join(map(str, header["min_counts"]))))
    if header.get("sample", 1) < 1:
        rows.append(("sample", f"{header['sample']:g} of the lines"))
    if "words" in header:
        rows.append(
            ("text", f"{counted(header['words'], 'word')}, {counted(header['files'], 'file')}")
        )
    files = [
        (f"{file.path}{'' if file.state == 'unchanged' else f' ({file.state})'}", file.words)
        for file in corpus_store.files(index.path)
    ] or [(file["name"], file["words"]) for file in header.get("sources", [])]
    return rows + [("source", f"{name}, {counted(words, 'word')}") for name, words in files]


def _add_arpa_commands(commands: Any) -> None:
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
    add_encoding(parser)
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
    _import_model(args.model, args.output, build_options(args))


def _import_model(model: Path, out: Path, options: BuildOptions) -> None:
    from fewkeys.indexing.arpa import import_arpa

    doubts: list[str] = []
    _print_written(out, import_arpa(model, out, options, doubts.append)["ngrams"])
    for line in with_remedy(doubts):
        print(line)


def _export(args: argparse.Namespace) -> None:
    from fewkeys.indexing.arpa import export_arpa

    _print_written(args.output, export_arpa(args.index, args.output))


def _print_written(out: Path, counts: list[int]) -> None:
    orders = ", ".join(f"{count:,} {order}-grams" for order, count in enumerate(counts, 1))
    print(f"Wrote {out}: {orders}")
