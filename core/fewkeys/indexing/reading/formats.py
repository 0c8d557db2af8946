"""What a file is: by how it begins, or else by its name."""

import re
from enum import Enum, auto
from pathlib import Path, PurePath

from fewkeys.errors import FewkeysError
from fewkeys.indexing.reading import mailboxes, transcripts
from fewkeys.indexing.reading.unpacking import UnpackLimit, decompressor
from fewkeys.storage.encodings import marked_in


class Format(Enum):
    PLAIN = auto()
    MARKDOWN = auto()
    HTML = auto()
    RTF = auto()
    PDF = auto()
    MESSAGE = auto()
    APPLE_MESSAGE = auto()
    MAILBOX = auto()
    SUBTITLES = auto()
    CHAT = auto()
    ZIP = auto()
    """An archive, or a document that is packed as one."""
    TAR = auto()
    ARPA = auto()


_FLAGS = re.IGNORECASE | re.DOTALL
_SIGNATURES = {
    Format.PDF: re.compile(r"%PDF-\d\.\d"),
    Format.ZIP: re.compile(r"PK\x03\x04"),
    Format.TAR: re.compile(r".{257}ustar(\x00|  \x00)", re.DOTALL),
    Format.RTF: re.compile(r"\s*\{\\rtf"),
    Format.ARPA: re.compile(r"(?:.*\n){,200}?\\data\\\s+ngram\s+1\s*="),
}
_WEB_PAGE = re.compile(
    r"(?:\s|<\?xml[^>]*>|<!--.*?-->)*+"
    r"<(?:!doctype\s+html|(?:html|head|body|meta|div|p|h[1-6]|table)[\s>])",
    _FLAGS,
)
_SUFFIXES = {
    Format.MARKDOWN: ".md .markdown",
    Format.HTML: ".html .htm .xhtml",
    Format.PDF: ".pdf",
    Format.MESSAGE: ".eml",
    Format.MAILBOX: ".mbox",
    Format.ZIP: ".zip .docx .odt .epub",
    Format.TAR: ".tar",
}
_BY_SUFFIX = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_OLE_MAGIC = b"\xd0\xcf\x11\xe0"
_OTHER_DOCUMENTS = (".doc", ".pages", ".wpd", ".wps", ".msg", ".pst", ".mobi", ".azw3")


def format_of(start: bytes, name: PurePath) -> Format:
    """A format that is known and cannot be read is refused here, with what to do."""
    head = start.decode(marked_in(start) or "latin-1", "replace")
    suffix = name.suffix.lower()
    lines = head.replace("\r\n", "\n").replace("\r", "\n")
    for kind, signature in _SIGNATURES.items():
        if signature.match(head if kind is Format.TAR else lines):
            return kind
    if start.startswith(_OLE_MAGIC):
        raise FewkeysError(
            "it is locked with a password, or in an old format of Microsoft Office; "
            "save it as a plain .docx or .txt"
        )
    if _BY_SUFFIX.get(suffix) is Format.MARKDOWN:  # which may well begin with HTML or headers
        return Format.MARKDOWN
    if found := _text_format(lines.lstrip(), suffix) or _BY_SUFFIX.get(suffix):
        return found
    if suffix in _OTHER_DOCUMENTS:
        raise FewkeysError(f"{suffix} files are not supported; save it as .docx or .txt")
    return Format.PLAIN


def _text_format(head: str, suffix: str) -> Format | None:
    first, _, rest = head.partition("\n")
    if mailboxes.is_separator(first, rest.partition("\n")[0]) and mailboxes.has_headers(rest):
        return Format.MAILBOX
    if first.strip().isdecimal() and mailboxes.has_headers(rest):
        return Format.APPLE_MESSAGE
    # A memo, or letters pasted one after another, may open with From and To as well.
    if mailboxes.has_headers(head, from_a_program=suffix == ".txt"):
        return Format.MESSAGE
    if _WEB_PAGE.match(head):
        return Format.HTML
    if transcripts.are_subtitles(head):
        return Format.SUBTITLES
    return Format.CHAT if transcripts.is_chat(head) else None


def is_arpa(path: Path) -> bool:
    """Whether a file is an ARPA model, compressed or not."""
    try:
        if not path.is_file():  # a look at a pipe would use it up
            return False
        with path.open("rb") as raw:
            limit = UnpackLimit()
            file = limit.packed(raw)
            inside = decompressor(file)
            return (
                format_of((limit.unpacked(inside) if inside else file).peek(), path) is Format.ARPA
            )
    except Exception:  # reading it as text will tell the person what is wrong
        return False
