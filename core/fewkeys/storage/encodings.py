"""The names of encodings: as people give them, as files declare them, and as they are shown."""

import codecs
import re
from collections.abc import Iterable

from fewkeys.errors import FewkeysError, printable

# With more to choose from, chardet reads a short note's "café" as Hebrew or Arabic.
CODE_PAGES = {
    "cp1252": "Windows-1252 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "koi8-r": "KOI8-R (Cyrillic)",
    "cp866": "CP866 (Cyrillic, DOS)",
    "mac-roman": "Mac Roman (Western)",
}
CHOICES = {
    "utf-8": "UTF-8",
    **CODE_PAGES,
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp1257": "Windows-1257 (Baltic)",
    "iso8859-2": "ISO-8859-2 (Central European)",
    "iso8859-15": "ISO-8859-15 (Western)",
    "cp850": "CP850 (Western, DOS)",
    "utf-16-le": "UTF-16LE",
    "utf-16-be": "UTF-16BE",
}
"""What the window offers."""
_HOW_TO_CHOOSE = "If letters come out wrong, choose another encoding with --encoding NAME."

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # first, as it begins with UTF-16's
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_HEAD = 1 << 14
_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.DOTALL)
_DECLARATION = re.compile(
    rb"""\s*(?: <\?xml [^>]{,200}? \bencoding \s*=\s* ["']
    | (?=<) .*? <meta\s [^>]{,200}? \bcharset \s*=\s* ["']?
    | (?=[%\\]) .*? ^[ \t]* \\usepackage\[ (?=[-\w]+\]\{inputenc\})
    ) ([-\w:.]+)""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL | re.MULTILINE,
)
_TEX_NAMES = {"applemac": "macintosh", "ansinew": "cp1252", "utf8x": "utf-8"}


def codec(name: str) -> str:
    """The codec for a name that a person gave."""
    try:
        b"\xff".decode(name, "replace")  # refuses those that are not for text, such as `hex`
        found = codecs.lookup(name).name.removesuffix("-sig")
    except (LookupError, ValueError) as error:
        raise FewkeysError(
            f"{name[:40]!r} is not an encoding: give one such as utf-8, windows-1250 or mac-roman"
        ) from error
    return f"{found}-le" if found in ("utf-16", "utf-32") else found


def labelled(label: str) -> str | None:
    """The codec for a name that a file gave. As in a browser, Latin-1 stands for Windows-1252."""
    import webencodings

    known = webencodings.lookup(label)
    try:
        return codec(known.codec_info.name if known else label)
    except FewkeysError:
        return None


def marked_in(data: bytes) -> str | None:
    """The codec that a byte-order mark names."""
    return next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)


def declared_in(data: bytes) -> str | None:
    """The codec that an XML, HTML or TeX file names in its head."""
    if not (match := _DECLARATION.match(_COMMENT.sub(b"", data[:_HEAD]).lstrip())):
        return None
    label = match[1].decode()
    found = labelled(_TEX_NAMES.get(label, label))
    # It was legible as ASCII, so a claim to be UTF-16 is left over from an earlier save.
    return found if found and "<a>".encode(found) == b"<a>" else None


def with_remedy(doubts: Iterable[str], remedy: str = _HOW_TO_CHOOSE) -> list[str]:
    """Lines about doubtful encodings, and then how to choose another."""
    lines = [f"{printable(doubt)}." for doubt in doubts]
    return [*lines, remedy] if lines else []


def title(encoding: str) -> str:
    return CHOICES.get(encoding, encoding.removesuffix("-sig").upper())
