"""The text of Word, OpenDocument and PDF files."""

import io
import re
from collections import Counter
from contextlib import closing

from fewkeys.errors import FewkeysError
from fewkeys.indexing.reading.plain import Findings, full_length, unwrap
from fewkeys.indexing.reading.unpacking import check_document_size, open_zip

_LOCKED = "it is locked with a password; save a copy without one"
_OLE_MAGIC = b"\xd0\xcf\x11\xe0"
# Word keeps each text box twice. Runs may lie in a link, a tracked insertion or a form field.
_DOCX_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name() = 'Fallback'])]"
_DOCX_RUNS = "w:r | *[not(self::w:moveFrom)]/w:r | */*/w:r"
_ODT_GAPS = {
    "text:p": "\n",
    "text:h": "\n",
    "text:line-break": "\n",
    "text:s": " ",
    "text:tab": " ",
}
_ODT_PIECES = (
    f"descendant::node()[self::text()[ancestor::text:p | ancestor::text:h]"
    f" or self::{' or self::'.join(_ODT_GAPS)}]"
    "[not(ancestor::text:note | ancestor::office:annotation | ancestor::text:tracked-changes)]"
)
_PDF_HYPHEN = "\ufffe"  # where PDFium joined two lines at a hyphen
_PDF_BROKEN_WORD = re.compile(rf"\b(\w++){_PDF_HYPHEN}(\w++)(\S*+) ?")
_LONGEST_HEAD = 70
_DIGITS = re.compile(r"\d+")


def read_docx(data: bytes, _findings: Findings) -> str:
    import docx

    if data.startswith(_OLE_MAGIC):
        raise FewkeysError(
            "it is locked with a password or is an old .doc; save it as a plain .docx"
        )
    body = docx.Document(_checked_package(data)).element.body
    return "\n".join(
        "".join(run.text for run in paragraph.xpath(_DOCX_RUNS))
        for paragraph in body.xpath(_DOCX_PARAGRAPHS)
    )


def read_odt(data: bytes, _findings: Findings) -> str:
    import odfdo

    pieces = odfdo.Document(_checked_package(data)).body.xpath(_ODT_PIECES)
    return "".join(p if isinstance(p, str) else _ODT_GAPS[p.tag] for p in pieces).strip()


def _checked_package(data: bytes) -> io.BytesIO:
    with open_zip(io.BytesIO(data)) as package:
        check_document_size(sum(member.file_size for member in package.infolist()))
    return io.BytesIO(data)


def read_pdf(data: bytes, _findings: Findings) -> str:
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            pages = [page.get_textpage().get_text_range().splitlines() for page in document]
    except pypdfium2.PdfiumError as error:
        if "password" in str(error):
            raise FewkeysError(_LOCKED) from error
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
    words = set(re.findall(r"\w+", _PDF_BROKEN_WORD.sub("", text).lower()))

    def mend(match: re.Match[str]) -> str:
        first, second, marks = match.groups()
        is_compound = {first.lower(), second.lower()} <= words and (
            first + second
        ).lower() not in words
        return f"{first}{'-' if is_compound else ''}{second}{marks}\n"

    return _PDF_BROKEN_WORD.sub(mend, text).replace(_PDF_HYPHEN, "-").replace("\n\n", "\n")
