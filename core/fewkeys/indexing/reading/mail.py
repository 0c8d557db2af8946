"""What the senders of e-mails wrote: no headers, attachments, quoted replies or signatures."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from fewkeys.errors import FewkeysError
from fewkeys.indexing.reading.mailboxes import apple_message
from fewkeys.indexing.reading.markup import LONGEST_MARKED_UP, prose_of_html
from fewkeys.indexing.reading.plain import Findings, paragraphs, text_of
from fewkeys.storage.encodings import labelled, marked_in

if TYPE_CHECKING:
    from email.message import Message

_VAGUE_CHARSETS = ("us-ascii", "ascii", "unknown-8bit", "x-unknown", "default", "")

_QUOTING_CLASS = re.compile("gmail_quote|yahoo_quoted|moz-cite-prefix|ignature")
_LANGUAGES = ["en", "de", "fr", "es", "it", "nl", "pl", "cs", "sv"]
_END_OF_OWN_WORDS = re.compile(
    r"-- |\s*(-+ ?Forwarded message ?-+|Begin forwarded message:"
    r"|-+BEGIN PGP (SIGNATURE|MESSAGE)-+)\s*"
)
_PGP_PREAMBLE = re.compile(r"\A\s*-+BEGIN PGP SIGNED MESSAGE-+\n(Hash:.*\n)*")
_RULE = re.compile(r"--|_{10,}")
_FLOWED_BREAK = re.compile(r"^(?!>|-- $)(.*) \n(?!>|-- $)", re.MULTILINE)
_SENDER = re.compile(r"^[^\w\n]*(From|Von|De|Da|Van|Od|Från) ?:", re.MULTILINE | re.IGNORECASE)
_ONLY_IN_MAIL = re.compile(
    r"@|^[^\w\n]*(Sent|Gesendet|Envoyé|Enviado( el)?|Inviato|Verzonden|Wysłano|Odesláno|Skickat"
    r"|Subject|Betreff|Objet|Asunto|Oggetto|Onderwerp|Temat|Předmět|Ämne) ?:",
    re.MULTILINE | re.IGNORECASE,
)
_DATE_OR_ADDRESS = re.compile(r"\d:\d\d|\d[/.-]\d+[/.-]\d|\d,? \w*\.? ?\d{4}|@")
_DISCLAIMER = re.compile(
    r"\b(e-?mail|message|communication)\b.{,200}\b(confidential|privileged|intended (only|solely))",
    re.IGNORECASE,
)
_DATED_ATTRIBUTION = re.compile(r"(\d:\d\d|@).*:$")  # in any language
_LONGEST_HEADER = 200  # the library's patterns take cubic time, so they never see a long line
_LONGEST_CLOSING = 5  # words


def read_mailbox(messages: Iterable[bytes], findings: Findings) -> Iterator[str]:
    for number, message in enumerate(messages, 1):
        try:
            yield read_message(message, findings) + "\n\n"
        except Exception as error:  # `email` fails in many ways on odd headers
            cause = error if isinstance(error, FewkeysError) else "it is damaged"
            findings.skipped.append(f"cannot read message {number} in {findings.name}: {cause}")


def read_apple_message(data: bytes, findings: Findings) -> str:
    return read_message(apple_message(_unmarked(data)), findings)


def read_message(data: bytes, findings: Findings) -> str:
    from fewkeys.indexing.reading import mime

    bodies = _bodies(mime.parse(_unmarked(data).lstrip()))
    text = "\n".join(_text(body, findings) for body in bodies)
    if len(text) > LONGEST_MARKED_UP:
        raise FewkeysError(
            f"its text is over the limit of {LONGEST_MARKED_UP // 10**6} MB; save it as plain text"
        )
    return paragraphs(_own_words(_PGP_PREAMBLE.sub("", text)), findings)


def _unmarked(data: bytes) -> bytes:
    """A message that an editor has saved with a byte-order mark, as UTF-8 without one."""
    return data.decode(marked, "replace").encode() if (marked := marked_in(data)) else data


def _bodies(part: "Message") -> list["Message"]:
    """The parts that are the message itself, and not attached files or messages."""
    if part.get_content_disposition() == "attachment":
        return []
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        inner_parts: Any = part.get_payload()
        found = [bodies for inner in inner_parts if (bodies := _bodies(inner))]
        if found and part.get_content_subtype() == "alternative":
            return min(found, key=lambda bodies: bodies[0].get_content_subtype() != "plain")
        if part.get_content_subtype() == "related":  # a page, and then what it links to
            found = found[:1]
        return [body for bodies in found for body in bodies if not body.get_filename()]
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return [part] if is_text and _payload(part).strip() else []


def _payload(body: "Message") -> bytes:
    if transfer := body["Content-Transfer-Encoding"]:  # a space after it is not forgiven
        body.replace_header("Content-Transfer-Encoding", str(transfer).strip())
    data: Any = body.get_payload(decode=True)
    return bytes(data)


def _text(body: "Message", findings: Findings) -> str:
    charset = body.get_content_charset("")
    declared = None if charset in _VAGUE_CHARSETS else labelled(charset)
    if not (declared or findings.chosen or charset in _VAGUE_CHARSETS):
        raise FewkeysError("its character set is unknown; choose an encoding for it")
    text = text_of(_payload(body), findings, declared)
    if body.get_content_subtype() == "html":
        return prose_of_html(text, leave_out=_is_quote_or_signature)
    if str(body.get_param("format")).lower() == "flowed":
        return _FLOWED_BREAK.sub(
            r"\1" if str(body.get_param("delsp")).lower() == "yes" else r"\1 ", text
        )
    return text


def _is_quote_or_signature(tag: str, attributes: Mapping[str, str]) -> bool:
    classes, id_ = attributes.get("class", ""), attributes.get("id", "")
    return tag == "blockquote" or bool(_QUOTING_CLASS.search(classes)) or "ignature" in id_


def _own_words(text: str) -> str:
    """A message without its quotations and signature. Sentences after a closing are kept."""
    kept: list[str] = []
    signature: list[str] = []
    has_closed = False
    for line in _unquoted(text.splitlines()):
        if _END_OF_OWN_WORDS.fullmatch(line) or (has_closed and _DISCLAIMER.search(line)):
            break
        if _RULE.fullmatch(line.strip()) or (kept and _is_closing(line)):
            signature.append(line)
            has_closed = True
        elif not signature:
            if kept or line:
                kept.append(line)
        elif _is_sentence(line):
            is_lone = len(list(filter(str.strip, signature))) == 1  # so it closed nothing
            kept += [*(signature if is_lone else [""]), line]
            signature = []
        else:
            signature.append(line)
    return "\n".join(line for line in kept if not _RULE.fullmatch(line.strip())).strip()


def _is_sentence(line: str) -> bool:
    """Whether it is more than a name, a post or an address."""
    small = sum(word.strip(",.!?").isalpha() and word.islower() for word in line.split())
    return small >= (1 if line.rstrip().endswith((".", "!", "?")) else 4)


def _unquoted(lines: list[str]) -> Iterator[str]:
    short = [line.strip() if len(line) < _LONGEST_HEADER else line.strip()[:1] for line in lines]
    outline = "\n".join(">" if line.startswith(">") else line for line in short)
    line_starts = [match.end() for match in re.finditer("\n", outline)]
    headers = {}
    for header in _patterns().HEADER_REGEX.finditer(outline):
        first = bisect_right(line_starts, header.end() - len(header[0].lstrip()))
        after = bisect_right(line_starts, header.end()) + 1
        if "".join(short[after : after + 2]).startswith(">") or _is_header(header[0].strip()):
            headers[first] = after
    at = 0
    while at < len(lines):
        after = headers.get(at, at + 1)
        introduces_quote = "".join(short[after : after + 2]).startswith(">")
        if at in headers and not introduces_quote:
            return  # all the rest is the earlier message, unmarked
        is_attribution = at in headers or (
            introduces_quote and _DATED_ATTRIBUTION.search(short[at])
        )
        yield "" if is_attribution or short[at].startswith(">") else lines[at]
        at = after


def _is_header(text: str) -> bool:
    """The library also takes "Date: Friday", or "On the form she wrote:", for one."""
    if text.endswith(":"):
        return bool(_DATE_OR_ADDRESS.search(text))
    is_block = "\n" in text and _SENDER.search(text) and _ONLY_IN_MAIL.search(text)
    return bool(is_block) or text.startswith(("--", "__"))


def _is_closing(line: str) -> bool:
    """Whether it is "Kind regards," or "Sent from my phone", and not "Thanks, that works." """
    words = line.split()
    is_short = 0 < len(words) <= _LONGEST_CLOSING and words[-1][-1] not in ".!?"
    return is_short and bool(
        _patterns().SIGNATURE_REGEX.match("\n" + " ".join(words)[:_LONGEST_HEADER], 1)
    )


@cache
def _patterns() -> Any:
    from mailparser_reply import EmailMessage

    return EmailMessage("", _LANGUAGES, keep_hyphen_lists=True)
