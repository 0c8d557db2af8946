"""`fewkeys boost install|remove|status`."""

import argparse
from pathlib import Path

from fewkeys.boost import store
from fewkeys.errors import FewkeysError


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    summary = f"download the model ({store.DOWNLOAD_MB} MB), or take it from a folder"
    install = actions.add_parser("install", help=summary, description=store.OFFER)
    names = " and ".join(file.name for file in store.FILES)
    install.add_argument("folder", nargs="?", type=Path, help=f"a folder that holds {names}")
    install.set_defaults(run=_install)
    actions.add_parser("remove", help="delete the model").set_defaults(run=_remove)
    actions.add_parser("status", help="say whether it is installed").set_defaults(run=_status)


def _install(args: argparse.Namespace) -> None:
    from tqdm import tqdm

    from fewkeys.boost.install import install

    store.require_runtime()
    if _is_sound():
        print(f"Boost is already installed, in {store.model_path()}")
        return
    print(store.COST if args.folder else store.OFFER, "Ctrl+C cancels.", flush=True)
    with tqdm(total=1, bar_format="{l_bar}{bar}| {remaining}", leave=False, disable=None) as bar:

        def show(stage: str, done: float) -> None:
            if not bar.disable and stage != bar.desc:
                bar.set_description_str(stage)
                bar.reset()
            bar.update(done - bar.n)

        install(show, args.folder)
    print("Installed. The window uses it from its next start, and `fewkeys suggest` with --boost.")


def _is_sound() -> bool:
    from fewkeys.boost.weights import Weights

    try:
        Weights()
    except FewkeysError:
        return False
    return True


def _remove(_: argparse.Namespace) -> None:
    was_installed = store.is_installed()
    store.remove()
    if store.is_bundled():
        raise FewkeysError("Boost's model is part of this Fewkeys: switch Boost off in Settings")
    print("Removed Boost's model." if was_installed else "Boost is not installed.")


def _status(_: argparse.Namespace) -> None:
    from fewkeys.boost.weights import Weights

    if not store.has_runtime():
        print(f"{store.NO_RUNTIME}.")
    elif store.is_installed():
        Weights()  # raises if it is damaged
        print(f"Boost is installed: {store.REPOSITORY}, in {store.model_path()}")
        print(store.COST)
    else:
        print("Boost is not installed: `fewkeys boost install` fetches it.")
        print(store.OFFER)
