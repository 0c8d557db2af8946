"""`fewkeys profile`: see, change, export, import and erase what Fewkeys has learned."""

import argparse
import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from fewkeys.cli.options import add_encoding
from fewkeys.errors import FewkeysError
from fewkeys.profile import import_export, listing, validation
from fewkeys.profile.personal import Profile
from fewkeys.storage import folders
from fewkeys.storage.encodings import with_remedy

Action = Callable[[Profile, argparse.Namespace], None]


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, action: Action, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.set_defaults(run=partial(_run, action))
        return added

    command("info", _info, "show where the profile is, and how much it holds")
    kinds = command("list", _list, "print the words, blocked words or snippets")
    kinds.add_argument("kind", nargs="?", choices=listing.KINDS, default="words")
    for name, action, summary in (
        ("add", _add, "offer these words from now on"),
        ("forget", _forget, "remove every trace of these words"),
        ("block", _block, "never suggest these words"),
        ("unblock", _unblock, "allow these words again"),
    ):
        command(name, action, summary).add_argument("words", nargs="+", metavar="WORD")
    snippet = command("snippet", _snippet, "make an abbreviation offer a longer text")
    snippet.add_argument("abbreviation")
    text = snippet.add_mutually_exclusive_group(required=True)
    text.add_argument("text", nargs="?")
    text.add_argument("--remove", action="store_true", help="remove the snippet")
    export = command("export", _export, "write the whole profile as text")
    export.add_argument("file", type=Path, nargs="?", help="standard output if left out")
    merge = command("import", _import, "merge an exported profile, or add a list of words")
    merge.add_argument("file", type=Path)
    add_encoding(merge)
    erase = command("erase", _erase, "delete the profile, the drafts and your own indexes")
    erase.add_argument("--yes", action="store_true", help="confirm; it cannot be undone")


def _run(action: Action, args: argparse.Namespace) -> None:
    with closing(Profile(folders.home())) as profile:
        if action is not _erase:  # erasing needs no readable profile
            profile.save()
        for problem in profile.take_problems():
            print(f"fewkeys: {problem}", file=sys.stderr)
        action(profile, args)
        profile.save()


def _info(profile: Profile, _: argparse.Namespace) -> None:
    print(f"folder: {profile.folder}")
    print(f"words written: {profile.data.words.clock:,}")
    for kind, entries in listing.KINDS.items():
        print(f"{kind}: {len(entries(profile)):,}")


def _list(profile: Profile, args: argparse.Namespace) -> None:
    for entry in listing.KINDS[args.kind](profile):
        print("\t".join(filter(None, entry)))


def _add(profile: Profile, args: argparse.Namespace) -> None:
    profile.add_word(*args.words)


def _forget(profile: Profile, args: argparse.Namespace) -> None:
    validation.checked_words(args.words, (), "forgotten")
    profile.forget(*args.words)
    for abbreviation, text in profile.data.snippets.items():
        if any(word.lower() in f"{abbreviation} {text}".lower() for word in args.words):
            remedy = f"`fewkeys profile snippet {abbreviation} --remove` removes it"
            print(f"fewkeys: your snippet {abbreviation} still holds it; {remedy}", file=sys.stderr)


def _block(profile: Profile, args: argparse.Namespace) -> None:
    profile.block(*args.words)


def _unblock(profile: Profile, args: argparse.Namespace) -> None:
    profile.unblock(*args.words)


def _snippet(profile: Profile, args: argparse.Namespace) -> None:
    if not args.remove:
        profile.set_snippet(args.abbreviation, args.text)
    elif args.abbreviation in profile.data.snippets:
        profile.remove_snippet(args.abbreviation)
    else:
        raise FewkeysError(
            f"there is no snippet {args.abbreviation!r}; see `profile list snippets`"
        )


def _export(profile: Profile, args: argparse.Namespace) -> None:
    if args.file in (None, Path("-")):
        sys.stdout.write(import_export.exported(profile))
    else:
        import_export.export_profile(profile, args.file)


def _import(profile: Profile, args: argparse.Namespace) -> None:
    imported = import_export.import_file(profile, args.file, args.encoding)
    profile.save()
    print(imported, *with_remedy(imported.doubts), sep="\n")


def _erase(profile: Profile, args: argparse.Namespace) -> None:
    if not args.yes:
        raise FewkeysError(
            "this deletes your learned words, snippets, drafts and indexes for good; "
            "add --yes to go ahead"
        )
    profile.erase_everything()
