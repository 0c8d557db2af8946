"""Checking a profile that Fewkeys 1.0.0 wrote. Its checksum is of the file's bytes.

A backup changes only the schema cookie, so the checksum still serves. VACUUM rearranges the pages,
and then all that can be checked is that each row makes sense.
"""

import re
import sqlite3
from contextlib import closing
from zlib import crc32

_COOKIE = 7  # one for each table that was created
_HEADER = 100
_LARGEST = 1e15
_NUMBER = r"[0-9]++(?:\.[0-9]++)?(?:e[-+][0-9]++)?"
_FOLLOWER = rf"[^\s\ufffd]++ {_NUMBER}"
_BUCKET = rf"\n?(?:[^\t\n\ufffd]++\t[0-9]++\t[0-9]++\t{_FOLLOWER}(?: {_FOLLOWER})*+\n)*+"
_TYPES = {
    "word, times, weight, stamp, rarity, unsure FROM words": (str, int, float, int, float, int),
    "bucket, lines FROM contexts": (int, bytes),
    "words FROM clock": (int,),
    "word FROM added": (str,),
    "word FROM blocked": (str,),
    "abbreviation, text FROM snippets": (str, str),
}


def is_sound(connection: sqlite3.Connection, checksum: int) -> bool:
    image = connection.serialize()
    if _checksum(image) == checksum:
        return True
    cookie = int.from_bytes(image[40:44])  # VACUUM raises it, and a backup starts it afresh
    was_vacuumed = cookie > _COOKIE or (cookie < _COOKIE and _is_compact(image))
    return was_vacuumed and _rows_make_sense(connection)


def _checksum(image: bytes) -> int:
    """Of all but the checksum itself and the header's fields that SQLite fills in on committing."""
    view, checksum = memoryview(image), 0
    cookie = memoryview(_COOKIE.to_bytes(4))
    for part in view[:24], view[28:40], cookie, view[44:68], view[72:92], view[_HEADER:]:
        checksum = crc32(part, checksum)
    return checksum - 2**31


def _is_compact(image: bytes) -> bool:
    with closing(sqlite3.connect(":memory:")) as copy:
        copy.execute("PRAGMA temp_store = MEMORY")
        copy.deserialize(image[:18] + b"\1\1" + image[20:])  # in memory there is no WAL mode
        copy.execute("VACUUM")
        return copy.serialize()[_HEADER:] == image[_HEADER:]


def _rows_make_sense(connection: sqlite3.Connection) -> bool:
    connection.text_factory = bytes.decode  # bad UTF-8 then raises UnicodeDecodeError
    rows = {query: connection.execute(f"SELECT {query}").fetchall() for query in _TYPES}
    buckets = (lines.decode(errors="replace") for _, lines in rows["bucket, lines FROM contexts"])
    numbers = (n for q in rows for row in rows[q] for n in row if isinstance(n, int | float))
    return (
        all(tuple(map(type, row)) == types for q, types in _TYPES.items() for row in rows[q])
        and all(abs(number) < _LARGEST for number in numbers)
        and connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
        and len(rows["words FROM clock"]) == 1
        and all(re.fullmatch(_BUCKET, bucket) for bucket in buckets)
    )
