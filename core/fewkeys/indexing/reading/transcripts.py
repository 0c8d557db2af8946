"""What was said in subtitles and exported chats, without the times and the speakers."""

import html
import re
from collections.abc import Iterator

from fewkeys.indexing.reading.plain import Findings, cleaned, text_of

_TIMING = r"(?:\d+:)?\d\d:\d\d[.,]\d{2,3}[ \t]*(?:-->|,)[ \t]*(?:\d+:)?\d\d:\d\d[.,]\d{2,3}"
_SUBTITLES = re.compile(rf"WEBVTT\b|(?:\d+\s+)?{_TIMING}")
_CUE = re.compile(rf"^{_TIMING}.*\n((?:.*\S.*\n?)*+)", re.MULTILINE)
_STYLING = re.compile(r"<[^<>]*>|\{\\[^{}]*\}|\[[^\[\]]*\]|^- ?", re.MULTILINE)

_DATE, _TIME = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}", r"\d\d?[:.]\d\d(?:[:.]\d\d)?(?:\W?[APap][Mm])?"
_WHATSAPP = rf"\u200e?(?:\[{_DATE},? {_TIME}\]|{_DATE},? {_TIME} -) "
_SPEAKER = re.compile(
    rf"{_WHATSAPP}(?!(?:INFO|WARN|WARNING|ERROR|DEBUG)\b)[^:\[\n]{{1,40}}: "
    rf"|\[?(?:{_DATE}[ T])?{_TIME}\]?\s+<[^<>\n]{{1,30}}>\s"
)
_NOT_SAID = re.compile(rf"{_WHATSAPP}|\[?(?:{_DATE}[ T])?{_TIME}\]?\s+(\*|-!-)|<[^<>]*>$|\u200e")


def are_subtitles(head: str) -> bool:
    return bool(_SUBTITLES.match(head))


def read_subtitles(data: bytes, findings: Findings) -> str:
    text = cleaned(text_of(data, findings), findings)
    cues = (html.unescape(_STYLING.sub("", cue)) for cue in _CUE.findall(text))
    return "".join(_joined([" ".join(cue.split()) for cue in cues]))


def _joined(cues: list[str]) -> Iterator[str]:
    """A sentence may run over several cues."""
    for cue in filter(None, cues):
        yield (" " if cue[0].islower() else "\n") + cue


def is_chat(head: str) -> bool:
    lines = [line for line in head.split("\n", 40)[:40] if line.strip()]
    return sum(bool(_SPEAKER.match(line)) for line in lines) > max(1, len(lines) / 2)


def read_chat(data: bytes, findings: Findings) -> str:
    lines = cleaned(text_of(data, findings), findings).split("\n")
    said = (line[match.end() :] if (match := _SPEAKER.match(line)) else line for line in lines)
    return "\n".join(line for line in said if not _NOT_SAID.match(line))
