"""Spoilt files of each kind that is read for its text, and spoilt lists of words."""

import bz2
import gzip
import io
import lzma
import plistlib
import tarfile
import zipfile
from functools import cache

from fewkeys.storage.encodings import CHOICES
from tests.fuzz import mutations
from tests.samples import SAMPLES

PROSE = (
    "The patient was given a nebuliser in the café, and then she\n"
    "went home to rest for the whole of the week that followed\nher visit.\n\n"
) * 3
_HEADERS = "From: Ann <a@example.com>\nSubject: Lunch\nMIME-Version: 1.0\n"
_PAGE = (
    '<!DOCTYPE html><html><head><meta charset="utf-8"><!-- no --></head><p class="a" id=b>Caf'
    "&eacute; &#233; <b>open</b><blockquote>Is it?</blockquote><table><tr><td>Yes</table></html>"
)
_REPLY = (
    "Yes, at noon. \nDo come.\n\nOn Mon, 4 Jan 2027 at 09:00, Bo <b@example.com> wrote:\n> Lunch?\n"
    "\nKind regards,\nAnn\n--\nThis message is private.\n*From:* Bo\nSent: Monday\n\nLunch?\n"
)
_WRITTEN = {
    "markup": {
        "page.html": _PAGE,
        "note.md": "---\ntitle: A\n---\n# A *b* ~~c~~\n\n> - [d][e] ![f](g) `h` <i>j</i> &amp;\n\n"
        '[e]: k "l"\n\n|m|n|\n|-|-|\n|o|p|\n\n```\nq\n```\n',
    },
    "rtf": {
        "letter.rtf": r"{\rtf1\ansi\ansicpg1251\deff0{\fonttbl{\f0\froman\fcharset204 Times;}}"
        r"\uc1\f0 Caf\'e9 \u-10179?\u-8704? {\field{\*\fldinst{HYPERLINK "
        r'"a"}}{\fldrslt{ link}}}{\pict\bin2 ab}{\footnote no}One\cell Two\row\par}'
    },
    "mail": {
        "reply.eml": f"{_HEADERS}Content-Type: text/plain; charset=utf8; format=flowed\n\n{_REPLY}",
        "parts.mbox": f"From a@example.com Mon Jan  4 09:00:00 2027\n{_HEADERS}"
        'Content-Type: multipart/mixed; boundary="b"\n\n--b\nContent-Type: text/html;\n'
        f" charset*0*=utf-8''utf; charset*1=-8\n\n{_PAGE}\n--b\nContent-Transfer-Encoding: base64\n"
        "Content-Disposition: inline; size=6\n\nSGVsbG8u\n--b--\n",
    },
    "transcript": {
        "film.srt": "1\n00:00:01,000 --> 00:00:02,000\n- <i>Hello</i> {\\an8}[sighs] &#233;\n\n"
        * 2,
        "film.vtt": "WEBVTT\n\n00:01.000 --> 00:02.000 line:0\n<v Ann>Hello\nthere.\n",
        "chat.txt": "[04/01/2027, 09:00:00] Ann: Hello <Media omitted>\n" * 3,
        "irc.log": "[09:00] <ann> hello there\n" * 3 + "[09:01] * bo waves\n",
    },
    "plain": {
        "letter.txt": PROSE,
        "diary.log": f"\x1b[1m09:00:00 INFO up\n{PROSE}",
        "code.py": '/* a */\n"""b"""\nimport c\nif d(e):\n    f["g"] = h(i);\n}\n<j k="l">\n',
        "table.csv": 'name,age,town\n"Ann",3,Ely\nBo,4,Rye\nCy,5,Ayr\n',
        "thesis.tex": "% a\n\\usepackage[latin1]{inputenc}\nCafé\n",
    },
    "word-lists": {
        "list.txt": "Pets:\n1. cat, dog\n- Émile Zola\n# no\nC++/AB\n",
        "table.csv": 'word,shortcut,count\n"be right back",brb,3\ncat,,4\ntotal,,7\n',
        "hunspell.dic": "3\ncat/SM po:noun\nand\\/or\t# a\ndog\n",
        "aspell.pws": "personal_ws-1.1 en 2 utf-8\ncafé\ndog\n",
        "mac.plist": plistlib.dumps([{"shortcut": "brb", "phrase": "Be right back"}]).decode(),
    },
}
_PACKAGES = {"epub": "book.epub", "docx": "breaks.docx", "odt": "alt-text.odt"}
_PARTS_READ = (".xhtml", ".opf", "container.xml", "/.rels", "document.xml", "content.xml")
_PACKERS = gzip.compress, bz2.compress, lambda data: lzma.compress(data, preset=0)
KINDS = [*_PACKAGES, "markup", "rtf", "mail", "transcript", "plain", "encodings", "archive"]


def spoilt(chance, kind):
    """A file's name and contents."""
    if kind == "archive":
        return _archive(chance)
    if kind in _PACKAGES:
        return _PACKAGES[kind], _package(chance, _members(_PACKAGES[kind]))
    name, data = chance.choice(_seeds(kind))
    if name.endswith(".zip"):
        return name, _package(chance, _unzipped(data), among="")
    if name.endswith(".plist") and chance.random() < 0.7:
        return name, _property_list(chance, plistlib.loads(data))
    data = mutations.markup(chance, data)
    if chance.random() < (0.6 if kind == "encodings" else 0.1):
        encoding = chance.choice([*CHOICES, "utf-16", "utf-32", "utf-8-sig"])
        data = mutations.octets(chance, data.decode(errors="replace").encode(encoding, "replace"))
    if chance.random() < 0.1:  # its name is another kind's
        name = chance.choice(_seeds(chance.choice(list(_WRITTEN))))[0]
    return name, data


@cache
def _seeds(kind):
    written = [(name, text.encode()) for name, text in _WRITTEN.get(kind, {}).items()]
    return written + [(path.name, path.read_bytes()) for path in sorted(SAMPLES.glob(f"{kind}/*"))]


@cache
def _members(name):
    members = _unzipped((SAMPLES / "documents" / name).read_bytes())
    return {name: data for name, data in members.items() if "styles" not in name}  # for speed


def _unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _package(chance, members, among=_PARTS_READ):
    name = chance.choice([name for name in members if name.endswith(among)])
    spoil = mutations.elements if members[name].startswith(b"<?xml") else mutations.markup
    members = members | {
        name: chance.choice([spoil, spoil, mutations.markup])(chance, members[name])
    }
    if chance.random() < 0.05:
        del members[chance.choice(list(members))]
    return _zipped(chance, members)


def _zipped(chance, members):
    file = io.BytesIO()
    method = chance.choice([*[zipfile.ZIP_DEFLATED] * 15, zipfile.ZIP_STORED, zipfile.ZIP_BZIP2])
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in members.items():
            archive.writestr(member := zipfile.ZipInfo(name), data, method)
        if members and chance.random() < 0.15:  # the directory lies
            field = chance.choice(["file_size", "compress_size", "header_offset", "flag_bits"])
            setattr(member, field, chance.choice([0, 1, 64, 65535]))
    return file.getvalue()


def _tarred(_chance, members):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w") as archive:
        for name, data in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return file.getvalue()


def _archive(chance):
    name, data = spoilt(chance, chance.choice(["epub", "mail", "plain", "rtf"]))
    for _ in range(chance.choice([1, 1, 2, 3, 5])):
        if chance.random() < 0.4:
            name, data = f"{name}.gz", chance.choice(_PACKERS)(data)
        else:
            odd = mutations.text(chance, 2).encode(errors="replace").decode()[:2000]
            folder = chance.choice(["", "../", "/", ".Junk/cur/", f"{odd}/"])
            members = {"good.txt": b"Good.", folder + name: data}
            name, data = "all", chance.choice([_zipped, _tarred])(chance, members)
        if chance.random() < 0.2:
            data = mutations.octets(chance, data)
    return name, data


def _property_list(chance, rows):
    odd = chance.choice(
        [b"bytes", 7, [], {}, mutations.text(chance).encode(errors="replace").decode()]
    )
    rows[0][chance.choice(list(rows[0]))] = odd
    data = plistlib.dumps(rows * chance.choice([1, 2000]), fmt=plistlib.FMT_BINARY)
    return mutations.octets(chance, data) if chance.random() < 0.3 else data
