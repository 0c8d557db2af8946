"""Documents that are packed as zip files: Word, OpenDocument and EPUB."""

import posixpath
import re
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import unquote
from zipfile import ZipFile

from fewkeys.errors import FewkeysError
from fewkeys.indexing.reading.markup import read_html
from fewkeys.indexing.reading.plain import Findings

Reader = Callable[[ZipFile, Findings], Iterator[str]]

LOCKED = "it is locked with a password; save a copy without one"
_SPREADSHEET = "it is a spreadsheet, not prose; save any column of prose as a text file"
_SLIDES = "it is a presentation; export it as a PDF"
_UNSUPPORTED = "its format is not supported; export it as .docx, .txt or PDF"
_OPEN_DOCUMENT = "application/vnd.oasis.opendocument."

_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_STRICT_WORD = "http://purl.oclc.org/ooxml/wordprocessingml/main"
# Word keeps each text box twice, and moved text in both places.
_DOCX_UNSEEN = (
    *("//*[local-name() = 'Fallback']", "//w:moveFrom", "//w:del", "//w:rt", "//w:pPr"),
    "//w:r[w:rPr/w:vanish[not(@w:val = '0' or @w:val = 'false')]]",
)
_DOCX_GAPS = {
    **dict.fromkeys(("br", "cr"), "\n"),
    **dict.fromkeys(("tab", "ptab", "sym", "drawing", "pict", "object"), " "),
    "noBreakHyphen": "-",
}
_ODT_GAPS = {
    "text:p": "\n",
    "text:h": "\n",
    "text:line-break": "\n",
    "text:s": " ",
    "text:tab": " ",
}
_ODT_UNSEEN = re.compile(
    r"text:(note|tracked-changes|ruby-text)|office:(annotation|binary-data)|svg-compatible:.*"
)
_ODT_TAG = re.compile(r"\{urn:oasis:names:tc:opendocument:xmlns:([-\w]+):1\.0\}(.*)")


def reader_for(package: ZipFile) -> Reader | None:
    """None for a mere archive."""
    names = set(package.namelist())
    if "[Content_Types].xml" in names and "_rels/.rels" in names:
        folder = _main_part(package).partition("/")[0]
        if folder == "word":
            return _read_docx
        raise FewkeysError({"xl": _SPREADSHEET, "ppt": _SLIDES}.get(folder, _UNSUPPORTED))
    if "META-INF/container.xml" in names:
        return _read_epub
    if "mimetype" in names:
        with package.open("mimetype") as file:
            kind = file.read(100).decode("latin-1").removeprefix(_OPEN_DOCUMENT).strip()
        kind = kind.partition("-")[0]  # a template is like its document
        if kind == "text":
            return _read_odt
        causes = {"spreadsheet": _SPREADSHEET, "presentation": _SLIDES}
        raise FewkeysError(causes.get(kind, _UNSUPPORTED))
    if any(name.endswith(".iwa") for name in names):  # Pages, Numbers and Keynote
        raise FewkeysError(_UNSUPPORTED)
    return None


def _xml(package: ZipFile, name: str) -> Any:
    from lxml import etree

    return etree.fromstring(package.read(name), etree.XMLParser(resolve_entities=False))


def _main_part(package: ZipFile) -> str:
    links = _xml(package, "_rels/.rels").iter("{*}Relationship")
    targets = (link.get("Target") for link in links if link.get("Type").endswith("/officeDocument"))
    return str(next(targets, "")).lstrip("/")


def _read_docx(package: ZipFile, _findings: Findings) -> Iterator[str]:
    from docx.oxml import parse_xml

    # `docx.Document` opens neither Strict OOXML, nor templates, nor documents with macros.
    source = package.read(_main_part(package)).replace(_STRICT_WORD.encode(), _WORD.encode())
    document = parse_xml(source)
    for path in _DOCX_UNSEEN:  # XPath's own union takes quadratic time
        for unseen in document.xpath(path):
            unseen.clear()
    lines = []
    for paragraph in reversed(document.xpath("//w:p")):  # a text box before what it lies in
        pieces = paragraph.iter(*(f"{{{_WORD}}}{tag}" for tag in ("t", *_DOCX_GAPS)))
        lines.append(
            "".join(
                _DOCX_GAPS.get(each.tag.partition("}")[2]) or each.text or "" for each in pieces
            )
        )
        paragraph.clear()
    yield "\n".join(reversed(lines))


def _read_odt(package: ZipFile, _findings: Findings) -> Iterator[str]:
    if b"encryption-data" in package.read("META-INF/manifest.xml"):
        raise FewkeysError(LOCKED)
    pieces: list[str] = []
    stories = [_xml(package, "content.xml").find("{*}body")]

    def read(element: Any, is_in_paragraph: bool) -> None:
        name = _odt_name(element)
        if _ODT_UNSEEN.fullmatch(name):
            return
        is_in_paragraph |= name in ("text:p", "text:h")
        pieces.append(_ODT_GAPS.get(name, ""))
        if is_in_paragraph:
            pieces.append(element.text or "")
        for child in element:
            if name.startswith("text:") and _odt_name(child).startswith("drawing:"):
                stories.append(child)  # out of the sentence that it lies in
                pieces.append(" " * is_in_paragraph)
            elif isinstance(child.tag, str):  # not a comment
                read(child, is_in_paragraph)
            if is_in_paragraph:
                pieces.append(child.tail or "")

    for story in stories:
        read(story, False)
    yield "".join(pieces).strip()


def _odt_name(element: Any) -> str:
    return f"{match[1]}:{match[2]}" if (match := _ODT_TAG.match(str(element.tag))) else ""


def _read_epub(package: ZipFile, findings: Findings) -> Iterator[str]:
    listing = _xml(package, "META-INF/container.xml").find(".//{*}rootfile").get("full-path")
    book, folder = _xml(package, listing), posixpath.dirname(listing)
    pages = {
        item.get("id"): posixpath.normpath(posixpath.join(folder, unquote(item.get("href"))))
        for item in book.iter("{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    spine = (pages.get(each.get("idref")) for each in book.iter("{*}itemref"))
    chapters = dict.fromkeys(filter(None, spine))
    if "META-INF/encryption.xml" in package.namelist():  # which may list only fonts
        locked = _xml(package, "META-INF/encryption.xml").iter("{*}CipherReference")
        if any(unquote(each.get("URI", "")) in chapters for each in locked):
            raise FewkeysError("it is locked against copying (DRM); use a copy that is not")
    for chapter in chapters:
        yield read_html(package.read(chapter), findings) + "\n\n"
