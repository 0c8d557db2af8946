"""Installing the model: getting the published files, checking them and converting them."""

import hashlib
import shutil
from collections.abc import Callable
from contextlib import ExitStack
from io import BufferedIOBase
from pathlib import Path
from typing import BinaryIO, cast

from fewkeys.boost import store, weights
from fewkeys.boost.download import download
from fewkeys.boost.store import Published
from fewkeys.errors import FewkeysError, reason
from fewkeys.storage import locks

Progress = Callable[[str, float], None]
"""Is told a stage's name and how much of it is done, from 0 to 1. It may raise, to cancel."""


def install(progress: Progress, folder: Path | None = None) -> None:
    """Install from Hugging Face, or from a folder of its files.

    A download that stops is kept for the next try, unless it has proved wrong.
    """
    out = store.downloaded_path()
    store.require_runtime()
    store.require_memory()
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        _require_space(out.parent)
        with ExitStack() as stack:
            tokenizer, safetensors = (
                _from_folder(file, folder, stack, progress)
                if folder
                else _from_hub(file, stack, progress)
                for file in store.FILES
            )
            weights.convert(safetensors, tokenizer, out, lambda done: progress("Preparing", done))
        for file in store.FILES:
            store.partial_path(file).unlink(missing_ok=True)
    except OSError as error:
        raise FewkeysError(
            f"cannot write in {out.parent} ({reason(error)}): check its space and permissions"
        ) from error
    except MemoryError as error:
        raise store.TooLittleMemoryError from error


def _require_space(folder: Path) -> None:
    needed = store.DOWNLOAD_MB + store.INSTALLED_MB
    if shutil.disk_usage(folder).free + store.partial_bytes() < needed * 1e6:
        raise FewkeysError(f"installing Boost needs {needed} MB free in {folder}: free some space")


def _from_hub(file: Published, stack: ExitStack, progress: Progress) -> BinaryIO:
    path = store.partial_path(file)
    if not (part := locks.acquire(path)):
        raise FewkeysError("Boost is being downloaded already: wait for that to end")
    stack.enter_context(part)
    before = sum(each.size for each in store.FILES[: store.FILES.index(file)])
    total = sum(each.size for each in store.FILES)

    def tell(is_waiting: bool) -> None:
        progress(
            "Waiting for" if is_waiting else "Downloading", min((before + part.tell()) / total, 1)
        )

    tell(False)
    download(file, part, tell)
    if not _is_published(part, file):
        part.close()
        path.unlink()
        raise FewkeysError(
            f"what arrived as {file.name} is not the published file: "
            "try again, or on another network if this one asks you to sign in"
        )
    return part


def _from_folder(file: Published, folder: Path, stack: ExitStack, progress: Progress) -> BinaryIO:
    path = folder / file.name
    progress("Checking", 0)
    try:
        opened = stack.enter_context(path.open("rb"))
        is_published = _is_published(opened, file)
    except OSError as error:
        names = " and ".join(each.name for each in store.FILES)
        raise FewkeysError(
            f"cannot read {path} ({reason(error)}): name a folder that holds {names} "
            f"from {store.REPOSITORY}"
        ) from error
    if not is_published:
        raise FewkeysError(f"{path} is damaged, or is not from {store.REPOSITORY}: fetch it again")
    return opened


def _is_published(opened: BinaryIO, file: Published) -> bool:
    if opened.seek(0, 2) != file.size:
        return False
    opened.seek(0)
    digest = hashlib.file_digest(cast(BufferedIOBase, opened), "sha256").hexdigest()
    opened.seek(0)
    return digest == file.sha256
