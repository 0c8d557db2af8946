"""The entry point: picks the subcommand, and turns failures into one line."""

import argparse
import importlib
import io
import multiprocessing
import os
import sys
from collections.abc import Sequence

from fewkeys import __version__
from fewkeys.errors import FewkeysError, reason

COMMANDS = {
    "suggest": "print the suggestions for a text",
    "check": "find the mistakes in text files",
    "index": "build, change and describe indexes",
    "profile": "export, import and erase what Fewkeys has learned",
    "boost": "install or remove the neural model",
    "report": "describe a corpus in a page with charts",
    "evaluate": "measure how well an index predicts a text",
}
"""Each is a module here with `configure(parser)`, which sets `run` to a function of the args.

That may return an exit status.
"""


def main(arguments: Sequence[str] | None = None) -> int:
    multiprocessing.freeze_support()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    args = _parse(sys.argv[1:] if arguments is None else arguments)
    from fewkeys.app.cleanup import remove_leftovers  # not for --help, nor in worker processes

    try:
        remove_leftovers()
        status: int = args.run(args) or 0
        sys.stdout.flush()
    except FewkeysError as error:
        return _fail(str(error))
    except BrokenPipeError:  # the reader has all it wants; keep the flush at exit quiet too
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        return _fail(f"{error.filename}: {reason(error)}" if error.filename else reason(error))
    except KeyboardInterrupt:
        return 130
    return status


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="fewkeys", description="An offline word predictor.")
    parser.add_argument("--version", action="version", version=f"fewkeys {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if name in arguments[:1]:  # import only the one that runs
            importlib.import_module(f"fewkeys.cli.{name}").configure(command)
    return parser.parse_args(arguments)


def _fail(message: str) -> int:
    print(f"fewkeys: {message}", file=sys.stderr)
    return 1
