"""Fetching the published files: Fewkeys' only use of the network. It goes on where it left off."""

import os
import ssl
import time
from collections.abc import Callable
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from http.client import HTTPException
from typing import IO
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

import truststore

from fewkeys.boost import store
from fewkeys.boost.store import Published
from fewkeys.errors import FewkeysError, reason

_BLOCK = 1 << 18
_TIMEOUT = "30"  # seconds of silence
_LONGEST_WAIT = 600  # seconds in all, when the server says to come back later
_USUAL_WAIT = 30
_TICK = 0.1


class _BrokenOffError(Exception):
    pass


def download(file: Published, part: IO[bytes], progress: Callable[[bool], None]) -> None:
    """Add to `part` until it is as long as the file. `progress` is told whether it is waiting."""
    # Hugging Face's own clients take a mirror and a time limit from the same two variables.
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    revisions, waited = [store.REVISION, "main"], 0.0  # a mirror may know only the branch
    while (had := part.seek(0, os.SEEK_END)) < file.size:
        try:
            address = f"{hub}/{store.REPOSITORY}/resolve/{revisions[0]}/{file.name}"
            _fetch(address, file, part, progress)
            return
        except HTTPError as error:
            if (seconds := _told_to_wait(error)) and (waited := waited + seconds) <= _LONGEST_WAIT:
                _wait(seconds, progress)
            elif len(revisions) > 1 and error.code < 500 and not seconds:
                del revisions[0]
            else:
                raise FewkeysError(
                    f"{hub} would not send {file.name} ({error.code} {error.reason}): "
                    "try later, or install from a folder"
                ) from error
        except (URLError, ValueError) as error:
            cause = error.__context__ if isinstance(error.__context__, OSError) else error
            raise FewkeysError(
                f"cannot reach {hub} ({reason(cause)}): check the connection, "
                "or install from a folder"
            ) from error
        except _BrokenOffError as error:
            if part.tell() <= had:
                raise FewkeysError(
                    f"the download of {file.name} broke off: check the connection and try again. "
                    "It will go on from where it stopped"
                ) from error


def _fetch(
    address: str, file: Published, part: IO[bytes], progress: Callable[[bool], None]
) -> None:
    request = Request(address, headers={"Range": f"bytes={part.tell()}-"} if part.tell() else {})
    certificates = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # the system's, even when frozen
    timeout = float(os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", _TIMEOUT))
    try:
        response = urlopen(request, timeout=timeout, context=certificates)
    except URLError:
        raise
    except (OSError, HTTPException) as error:
        raise _BrokenOffError from error
    with response:
        if response.status != HTTPStatus.PARTIAL_CONTENT:
            part.truncate(part.seek(0))
        while part.tell() <= file.size:
            try:
                block = response.read1(_BLOCK)
            except (OSError, HTTPException) as error:
                raise _BrokenOffError from error
            if not block:
                break
            part.write(block)
            progress(False)
        if response.length and part.tell() <= file.size:
            raise _BrokenOffError


def _told_to_wait(error: HTTPError) -> float:
    """For how many seconds. 0 if it was not."""
    told = error.headers.get("Retry-After", "").strip()
    if error.code not in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        return 0
    try:
        seconds = (
            int(told) if told.isdecimal() else parsedate_to_datetime(told).timestamp() - time.time()
        )
    except ValueError:
        return _USUAL_WAIT if error.code == HTTPStatus.TOO_MANY_REQUESTS else 0
    return max(seconds, 1)


def _wait(seconds: float, progress: Callable[[bool], None]) -> None:
    for _ in range(round(seconds / _TICK)):
        progress(True)
        time.sleep(_TICK)
