"""Options that several commands share."""

import argparse


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        metavar="NAME",
        help="read what is not in Unicode as this, such as windows-1250, in place of a guess; "
        "utf-8 bears bad bytes",
    )
