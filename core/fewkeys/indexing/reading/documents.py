"""The text of PDF and RTF files."""

import re
from collections import Counter
from contextlib import closing
from typing import Any

from fewkeys.errors import FewkeysError
from fewkeys.indexing.reading.packages import LOCKED
from fewkeys.indexing.reading.plain import Findings, full_length, text_of, unwrap
from fewkeys.storage.encodings import labelled

_RTF_CODE_PAGE = re.compile(r"\\ansicpg(\d+)|\\(mac|pca?)\b")
_RTF_CHARACTER_SETS = {"mac": "macintosh", "10000": "macintosh", "pc": "cp437", "pca": "cp850"}
_RTF_HEX_DATA = re.compile(r"(?<![0-9a-fA-F])[0-9a-fA-F]{64,}")
_RTF_FONT = re.compile(r"\\f(\d++)[^;]{,200}?\\fcharset(\d++)")
_PDF_HYPHEN = "\ufffe"  # where PDFium joined two lines at a hyphen
_PDF_BROKEN_WORD = re.compile(rf"\b(\w++){_PDF_HYPHEN}(\w++)(\S*+) ?")
_LONGEST_HEAD = 70
_DIGITS = re.compile(r"\d+")


def read_rtf(data: bytes, findings: Findings) -> str:
    from striprtf import striprtf

    rtf: Any = striprtf
    source = rtf.remove_pict_groups(data.decode("latin-1"))
    source = _RTF_HEX_DATA.sub("", source)  # pictures, which the library is slow to pass
    names = [number or name for number, name in _RTF_CODE_PAGE.findall(source[:200])]
    declared = labelled(_RTF_CHARACTER_SETS.get(names[-1], f"cp{names[-1]}")) if names else None
    source = text_of(source.encode("latin-1"), findings, declared)
    if table := rtf.font_table_group(source):  # the library can take hours over a damaged one
        fonts = (f"\\f{font}\\fcharset{code} x;" for font, code in _RTF_FONT.findall(table))
        source = source.replace(table, "{\\fonttbl" + "".join(fonts) + "}", 1)
    # The library puts a link's address after its text, and a bar after a table's cell.
    source = re.sub(r"(?i)\{\\field\{", r"{\\field {", source)
    source = re.sub(r"\\(nest)?cell\b", r"\\par", source)
    source = re.sub(r"\\ansicpg\d+", r"\\ansi", source, count=1)
    text: str = rtf.rtf_to_text(source, declared or findings.chosen or "cp1252", "replace")
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def read_pdf(data: bytes, _findings: Findings) -> str:
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            pages = [page.get_textpage().get_text_range().splitlines() for page in document]
    except pypdfium2.PdfiumError as error:
        if "password" in str(error):
            raise FewkeysError(LOCKED) from error
        raise
    text = "\n".join(_without_running_heads(pages))
    if not any(map(str.isalpha, text)):
        raise FewkeysError("it holds pictures and no text; run it through text recognition first")
    text = dehyphenate(text)
    return unwrap(text, full_length(text.split("\n")))


def _without_running_heads(pages: list[list[str]]) -> list[str]:
    """The pages' lines, less the page numbers and titles that recur at their tops and bottoms."""

    def edges(page: list[str]) -> dict[int, str]:
        places = {*range(len(page))[:2], *range(len(page))[-2:]}
        return {
            at: _DIGITS.sub("0", page[at].strip())
            for at in places
            if len(page[at]) <= _LONGEST_HEAD
        }

    seen = Counter(line for page in pages for line in set(edges(page).values()))
    lines = []
    for page in pages:
        heads = {at for at, line in edges(page).items() if seen[line] > max(2, len(pages) / 4)}
        lines += [line for at, line in enumerate(page) if at not in heads]
    return lines


def dehyphenate(text: str) -> str:
    """Make "exam-ple" whole, but leave its hyphen to "well-known", if both halves are words."""
    if _PDF_HYPHEN not in text:
        return text.replace("\n\n", "\n")
    words = set(re.findall(r"\w+", _PDF_BROKEN_WORD.sub("", text).lower()))

    def mend(match: re.Match[str]) -> str:
        first, second, marks = match.groups()
        is_compound = {first.lower(), second.lower()} <= words and (
            first + second
        ).lower() not in words
        return f"{first}{'-' if is_compound else ''}{second}{marks}\n"

    return _PDF_BROKEN_WORD.sub(mend, text).replace(_PDF_HYPHEN, "-").replace("\n\n", "\n")
