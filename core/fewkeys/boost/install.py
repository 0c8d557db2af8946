"""Fetching the published model, checking it and converting it: Fewkeys' only use of the network."""

import hashlib
import os
import shutil
import ssl
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO
from urllib.error import HTTPError, URLError
from urllib.request import urlopen

import truststore

from fewkeys.boost import store, weights
from fewkeys.boost.store import Published
from fewkeys.errors import FewkeysError, reason

Progress = Callable[[str, float], None]
"""Is told a stage's name and how much of it is done, from 0 to 1. It may raise, to cancel."""

_BLOCK = 1 << 18
_TIMEOUT = "30"  # seconds of silence


def install(progress: Progress, folder: Path | None = None) -> None:
    """Install from Hugging Face, or from a folder of its files. A failure leaves nothing behind."""
    out = store.model_path()
    store.require_runtime()
    store.require_memory()
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        _require_space(out.parent)
        with ExitStack() as stack:
            # These have no names, so they vanish even if the program is killed.
            copies = [stack.enter_context(TemporaryFile(dir=out.parent)) for _ in store.FILES]
            _copy_all(copies, folder, progress)
            tokenizer, safetensors = copies
            weights.convert(safetensors, tokenizer, out, lambda done: progress("Preparing", done))
    except OSError as error:
        raise FewkeysError(
            f"cannot write in {out.parent} ({reason(error)}): check its space and permissions"
        ) from error
    except MemoryError as error:
        raise store.TooLittleMemoryError from error


def _require_space(folder: Path) -> None:
    needed = store.DOWNLOAD_MB + store.INSTALLED_MB
    if shutil.disk_usage(folder).free < needed * 1e6:
        raise FewkeysError(f"installing Boost needs {needed} MB free in {folder}: free some space")


def _copy_all(copies: Sequence[IO[bytes]], folder: Path | None, progress: Progress) -> None:
    stage = "Checking" if folder else "Downloading"
    done, total = 0, sum(file.size for file in store.FILES)
    for file, copy in zip(store.FILES, copies, strict=True):
        progress(stage, done / total)
        digest = hashlib.sha256()
        for block in _read(folder / file.name) if folder else _download(file):
            digest.update(block)
            done += copy.write(block)
            if copy.tell() > file.size:
                break
            progress(stage, done / total)
        if digest.hexdigest() != file.sha256:
            raise _mismatch(file, folder)
        copy.seek(0)


def _mismatch(file: Published, folder: Path | None) -> FewkeysError:
    if folder:
        return FewkeysError(
            f"{folder / file.name} is damaged, or is not from {store.REPOSITORY}: fetch it again"
        )
    return FewkeysError(
        f"what arrived as {file.name} is not the published file: "
        "try again, or on another network if this one asks you to sign in"
    )


def _read(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            while block := file.read(_BLOCK):
                yield block
    except OSError as error:
        names = " and ".join(file.name for file in store.FILES)
        raise FewkeysError(
            f"cannot read {path} ({reason(error)}): name a folder that holds {names} "
            f"from {store.REPOSITORY}"
        ) from error


def _download(file: Published) -> Iterator[bytes]:
    # Hugging Face's own clients take a mirror and a time limit from the same two variables.
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    address = f"{hub}/{store.REPOSITORY}/resolve/main/{file.name}"
    certificates = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # the system's, even when frozen
    try:
        timeout = float(os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", _TIMEOUT))
        with urlopen(address, timeout=timeout, context=certificates) as response:
            while block := response.read1(_BLOCK):
                yield block
            if response.length:
                raise HTTPException
    except HTTPError as error:
        raise FewkeysError(
            f"{hub} would not send {file.name} ({error.code} {error.reason}): "
            "try later, or install from a folder"
        ) from error
    except (URLError, ValueError) as error:
        cause = error.__context__ if isinstance(error.__context__, OSError) else error
        raise FewkeysError(
            f"cannot reach {hub} ({reason(cause)}): check the connection, or install from a folder"
        ) from error
    except (OSError, HTTPException) as error:
        raise FewkeysError(
            f"the download of {file.name} broke off: check the connection and try again"
        ) from error
