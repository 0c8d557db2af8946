"""Telling prose from the other things that plain text files hold: code, tables, logs and data.

Refusing someone's writing is the worse mistake, so most of a file must speak against it, unless its
name does so too.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from fewkeys.errors import FewkeysError

_SAMPLES, _SAMPLE = 4, 3000  # runs of so many characters, from all over the text
_LONGEST_LINE = 400
_COPY = "copy any prose in it to a text file of its own"
_CODE = f"it holds code or data, not prose; {_COPY}"
_TEX = "it is TeX source; add the PDF that is made from it"
_TABLE = "it is a table, not prose; save any column of prose as a text file of its own"
_LOG = f"it is a program's log, not prose; {_COPY}"
_ENCODED = "it holds encoded data, such as Base64, not prose; decode it first"

_TEX_SUFFIXES = (".tex", ".ltx", ".sty", ".cls")
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".psv")
_CODE_SUFFIXES = frozenset(
    """.ass .bat .bib .c .cc .cfg .cmake .conf .cpp .cs .css .dart .diff .el .eps .go .gradle .h
    .hpp .hs .ics .ini .ipynb .java .js .json .jsonl .jsx .kt .lisp .lock .log .lua .m .mk .msf
    .patch .pem .php .pl .plist .pm .po .properties .ps .ps1 .py .pyi .r .rb .rs .scala .scss .sh
    .sql .ssa .svg .swift .toml .ts .tsx .vb .vcf .vue .xml .yaml .yml""".split()
)

_TEX_START = re.compile(r"(?:\s|%.*)*+\\[a-zA-Z]{3,}\*?[\[{]")
_TEX_COMMAND = re.compile(r"\\[a-zA-Z]{2,}")
_CODE_START = re.compile(
    r"""\s*(?: <\?(?:xml|php)\b | <!DOCTYPE\b | <[\w:]+\s+xmlns | \#!\ ?/ | %!PS | //\ <!--\ <mdb
    | BEGIN:V(?:CARD|CALENDAR) | \[Script\ Info\] | diff\ --git | @\w+\{\S+,
    | (?:\[\s*)?\{\s*"[^"\n]*"\s*: | \[\s*"[^"\n]*"\s*,\s*" )""",
    re.VERBOSE,
)
_ENCODED_LINE = re.compile(
    r"(?=.*\d)(?:data:\S+,)?[A-Za-z0-9+/=_-]{40,}|M[!-`]{60}|(?:[0-9a-fA-F]{2,8}:? +){8}.*"
)
_LOG_LINE = re.compile(
    r"""(?=.{,80}\d:\d\d:\d\d) .{,100}?
      (?: \b(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|FATAL|CRITICAL)\b | \w\[\d+\]:
      | \[(?:\w+:)?(?:debug|info|notice|warn|error)\] | \blevel= | \ kernel: | "(?:GET|POST|HEAD)\ /
      | \ \S+:(?:amd64|arm64|all)\ )
    | \[?(?:DEBUG|INFO|WARN|WARNING|ERROR)[]:] | \[\ *\d+\.\d{6}\]""",
    re.VERBOSE,
)
_TIMED_LINE = re.compile(r".{,30}\d:\d\d:\d\d")
_CODE_LINE = re.compile(
    r"""[{}]\W{,3}$ | ^[])]+[,;:]?$ | [\w\]]\((?!s\)|e\)).*[(),;:]$ | \w\($
    | ^(?:\w+\ ){,2}[A-Za-z_$][\w.\[\]"'-]*\ ?[-+:|]?=\ ?\S+(?:$|.*[])};,"']$) | [=<>*_\[$].*;$
    | ^(?:import\ [\w.]+(?:;|$|\ as\ )|from\ [\w.]+\ import\
      |\#\ *(?:include|define|ifn?def|endif)\b|@[\w.]+$)
    | ^(?:return\b.*[;)\]_]|return\ \w+$|(?:if|elif|for|while|with|class)\ .*[_(\[=<>.].*:$)
    | ^(?:else|try|finally):$ | ^</?[\w:]+(?:\ [\w:-]+=.*)?/?>(?:.*>)?$ | ^"[^"]*":\s
    | ^[a-z]+[_-][\w-]+:(?:\ \S+)?$ | ^[a-z]+:\ (?:true|false|\S*[\d/_]\S*)$
    | ^(?:SELECT\ .*\ FROM|INSERT\ INTO|CREATE\ TABLE)\ """,
    re.VERBOSE,
)
_COMMENT = re.compile(r"#(?!\s*(?:include|define|ifn?def|endif))|//|/\*|\*|--")
_BLOCK_COMMENT = re.compile(
    r'/\*\s[^*]*+(?:\*(?!/)[^*]*+){,200}+\*/|"""[^"]*+(?:"(?!"")[^"]*+){,200}+"""'
)
_STRING = re.compile(r'"[^"]*"')
_RUN_OF_WORDS = re.compile(r"(?<!\S)(?:[^\W\d_]++(?:['’-][^\W\d_]++)*+[,.;:!?]? ){4}[^\W\d_]")


def check_prose(text: str, suffix: str) -> None:
    """Refuse a file that begins with this text, if it is something else."""
    lines = _sample(text)
    if lines and (fault := _fault(text, lines, suffix)):
        raise FewkeysError(fault)


def _fault(text: str, lines: list[str], suffix: str) -> str | None:
    head = text[:_SAMPLE]
    if _TEX_START.match(head) or (suffix in _TEX_SUFFIXES and any(map(_TEX_COMMAND.search, lines))):
        return _TEX
    if _CODE_START.match(head):
        return _CODE
    if _share(_ENCODED_LINE.fullmatch, lines) > 0.6:
        return _ENCODED
    if _share(_TIMED_LINE.match if suffix == ".log" else _LOG_LINE.match, lines) > 0.5:
        return _LOG
    if _is_table(lines, is_so_named=suffix in _TABLE_SUFFIXES):
        return _TABLE
    if suffix in _CODE_SUFFIXES and not _is_plainly_prose(lines):
        return f"{suffix} files hold code or data; if it is prose, name it .txt"
    return _CODE if _is_code(_sample(_BLOCK_COMMENT.sub("", text))) else None


def _sample(text: str) -> list[str]:
    if len(text) > _SAMPLES * _SAMPLE:
        runs = [text[at : at + _SAMPLE] for at in range(0, len(text), len(text) // _SAMPLES + 1)]
        text = "\n".join(run.partition("\n")[2].rpartition("\n")[0] or run for run in runs)
    return [line.strip(" ") for line in text.split("\n") if line.strip()]


def _share(holds: Callable[[str], object], lines: list[str]) -> float:
    """By characters, as a paragraph of prose is one long line."""
    held = sum(len(line) for line in lines if holds(line[:_LONGEST_LINE].strip()))
    return held / sum(map(len, lines))


def _is_code(lines: list[str]) -> bool:
    if max(map(len, lines), default=0) > _LONGEST_LINE and _share(_is_minified, lines) > 0.6:
        return True
    lines = [line.strip() for line in lines if not _COMMENT.match(line.lstrip())]
    code = [line for line in lines if len(line) < _LONGEST_LINE and _is_code_line(line)]
    return len(code) > max(2, 0.45 * len(lines)) and sum(map(len, code)) > 0.35 * sum(
        map(len, lines)
    )


def _is_minified(line: str) -> bool:
    return sum(map(line.count, "{}();=")) > max(20, len(line) / 10) and "{" in line


def _is_code_line(line: str) -> bool:
    return not _RUN_OF_WORDS.search(_STRING.sub('""', line)) and bool(_CODE_LINE.search(line))


def _is_plainly_prose(lines: list[str]) -> bool:
    """A diary may be named .log, and a letter in Polish .pl."""

    def is_written(line: str) -> bool:
        return line[0].isalnum() and not set(line) & set("={}_<>") and ": " not in line[:20]

    marked = sum(bool(_CODE_LINE.search(line[:_LONGEST_LINE].strip())) for line in lines)
    return marked <= len(lines) / 20 and (
        _share(lambda line: line and is_written(line) and _RUN_OF_WORDS.search(line), lines) > 0.6
    )


def _is_table(lines: list[str], *, is_so_named: bool) -> bool:
    text = "\n".join(lines)
    for delimiter in "\t,;|":
        # In prose, a space follows a comma.
        bare = text.count(delimiter) - text.count(f"{delimiter} ") - text.count(f"{delimiter}\n")
        if bare < len(lines) / 3:
            continue
        with suppress(csv.Error):
            rows = list(csv.reader((line.lstrip("\t") for line in lines), delimiter=delimiter))
            width, alike = Counter(map(len, rows)).most_common(1)[0]
            if width > 1 and is_so_named:
                return True
            if width > 1 and alike >= max(3, 0.7 * len(rows)) and _has_fields(rows, width):
                return True
    return is_so_named and not _is_plainly_prose(lines)


def _has_fields(rows: list[list[str]], width: int) -> bool:
    """Whether its columns hold values. Numbered paragraphs, and a play's lines, have two."""
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    short = sum(all(0 < len(cell.split()) <= 2 for cell in column) for column in columns)
    numeric = sum(all(any(map(str.isdigit, cell)) for cell in column[1:]) for column in columns)
    if width == 2:
        return short == 2 and numeric > 0
    # Someone in a hurry leaves out the space after a comma, but writes no single-word headings.
    is_headed = all(len(column[0].split()) == 1 for column in columns)
    return numeric >= 2 or (short >= 2 and (numeric > 0 or is_headed))
