"""Small files that once took quadratic time or worse, or gigabytes.

A plain run checks what they give. With FEWKEYS_FUZZ set they are full size, and under the caps.
"""

import io
import plistlib
import zipfile

import pytest

from fewkeys.errors import FewkeysError
from fewkeys.indexing.reading import read_text
from fewkeys.profile.import_export import import_file
from fewkeys.profile.personal import Profile
from tests.fuzz import caps, documents
from tests.samples import SAMPLES

N = 1000 if caps.TIMES == 1 else 100_000
ACCENTS = "a" + "\u0301\u0323" * N
MAIL = "From: a@example.com\nMIME-Version: 1.0\n"
DOCUMENTS = {
    "fonts.rtf": lambda: r"{\rtf1{\fonttbl" + r"\f1\fcharset0 a" * N + "}Hello}",
    "links.rtf": lambda: r"{\rtf1 Hello" + r'{\FIELD{\*\fldinst{HYPERLINK "a"' * (N // 10),
    "quotes.eml": lambda: f"{MAIL}\nHello\n" + "On 1:00 a wrote:\n> b\n" * N,
    "colons.eml": lambda: f"{MAIL}\nHello\n" + "*  :\n" * N,
    "rules.eml": lambda: f"{MAIL}\nHello\n" + "--\n" * N,
    "closings.eml": lambda: f"{MAIL}\n" + ">\n" * N + "Hello\n" + "--\nRegards,\n" * (N // 2),
    "parameters.eml": lambda: f'{MAIL}Content-Type: text/plain; a="{";" * N}\n\nHello',
    "signatures.eml": lambda: (
        f"{MAIL}Content-Type: text/html\n\nHello"
        + "<blockquote>a</blockquote><p class=signature>b</p>" * N
    ),
    "attributes.html": lambda: "<p " + " ".join(f"a{n}=1" for n in range(N)) + ">Hello",
    "references.md": lambda: f"[a]: {'b' * N}\n\nHello " + "[a] " * (N // 5),
    "accents.txt": lambda: f"Hello {ACCENTS}\n\n" + documents.PROSE * (N // 50),
    "cue.srt": lambda: "1\n00:00:01,000 --> 00:00:02,000\nHello\n" + "a\n" * 50 * N,
    "changes.docx": lambda: _with(
        "breaks.docx", b"</w:body>", b"<w:p><w:pPr/><w:del/><w:r><w:t>Hello</w:t></w:r></w:p>" * N
    ),
    "shapes.odt": lambda: _with(
        "alt-text.odt", b"</office:text>", b"<text:p>" + b"<draw:frame/>Hello" * N + b"</text:p>"
    ),
}
LISTS = {
    "padded.txt": lambda: b"\xef\xbb\xbfcat\n" + bytes(2 * N) + b"dog",
    "spaced.dic": lambda: b"2\ncat" + b" " * N + b"dog",
}
BAD_LISTS = {
    "accents.csv": lambda: f"shortcut,word\n{ACCENTS[:130_000]},cat".encode(),
    "commas.txt": lambda: b"".join(
        b"a%d" % n + b"," * 500_000 + b"\n" for n in range(N // 1000 + 4)
    ),
    "shared.plist": lambda: plistlib.dumps(
        [{"shortcut": "a " * 100_000, "phrase": "b"}] * N, fmt=plistlib.FMT_BINARY
    ),
}


def _with(sample, place, markup):
    file = io.BytesIO()
    with zipfile.ZipFile(SAMPLES / "documents" / sample) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(place, markup + place))
    return file.getvalue()


@pytest.fixture
def path(tmp_path, name):
    data = (DOCUMENTS | LISTS | BAD_LISTS)[name]()
    (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return tmp_path / name


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_document_is_read(path):
    with caps.capped():
        assert b"Hello" in b"".join(read_text(path))


@pytest.mark.parametrize("name", LISTS)
def test_a_list_is_imported(path):
    with caps.capped():
        assert import_file(Profile(None), path).words == 2


@pytest.mark.parametrize("name", BAD_LISTS)
def test_a_list_is_refused(path):
    with caps.capped(), pytest.raises(FewkeysError, match=r"abbreviation|at most|larger than"):
        import_file(Profile(None), path)
