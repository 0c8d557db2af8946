import io
import os
import sys
import textwrap
import tracemalloc
from unicodedata import normalize

import pytest

from fewkeys.errors import FewkeysError
from fewkeys.indexing.reading import Findings, UnreadableError, find_files, plain, read_text
from fewkeys.text.tokens import sentences

PARAGRAPHS = [
    "Zoë’s café opens at nine, and the rain-soaked regulars queue outside it long before then. "
    "They come for the crème brûlée, which Mr. Okafor makes by a recipe that he will not share "
    "with anyone from London or anywhere else.",
    "A heading with no full stop",
    "On Fridays the naïve visitor who asks for it is told a different story each time, and goes "
    "away happy. Nobody has yet managed to make it at home, though many have tried.",
]
TEXT = "\n\n".join(PARAGRAPHS) + "\n"


def wrapped(width, between="\n\n"):
    return between.join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        normalize("NFD", TEXT),
        wrapped(40),
        wrapped(47),
        wrapped(72, between="\n"),
        normalize("NFD", wrapped(80)).replace("\n", " \r\n").encode("utf-16"),
        TEXT.replace(" the ", " the\0 ").replace("nine", "nine\x1a"),
        TEXT.replace("queue", "\x1b[1;31mqueue\x1b[0m"),
    ],
    ids=range(12),
)
def test_however_it_was_saved_it_gives_the_same_sentences(read, saved):
    assert list(sentences("\n".join(read("text.txt", saved)))) == list(sentences(TEXT))


def test_messages_on_a_line_each_stay_apart(read):
    messages = [
        "are you coming to the party at the weekend or not",
        "yes",
        "shall i bring anything",
        "no need, we have plenty of everything. Just come along.",
        "ok see you there then",
        "bye",
    ]
    assert read("chat.txt", "\n".join(messages)) == messages


def test_a_very_long_line_and_what_follows_strays_are_read_whole(read):
    findings, long = Findings(), "word " * 8000 + "end"
    assert read("news.txt", f"one\x1atwo\n{long}\nthree\0four", findings) == [
        "one two",
        long,
        "three four",
    ]
    assert findings.stray_characters == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_blocks_split_no_paragraph_character_or_line_end(read, monkeypatch, encoding):
    monkeypatch.setattr(plain, "BLOCK_SIZE", 2001)
    saved = ((wrapped(60) + "\n\n") * 40).replace("\n", "\r\n").encode(encoding)
    assert read("long.txt", saved) == PARAGRAPHS * 40


def test_a_file_with_no_line_ends_streams_in_little_memory(tmp_path):
    path = tmp_path / "one line.txt"
    path.write_text("é" + "seven words follow one another without end " * 700_000, encoding="utf-8")
    next(read_text(path))  # loads the libraries
    tracemalloc.start()
    words = sum(block.count(b" ") for block in read_text(path))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert words == 7 * 700_000
    assert peak < path.stat().st_size / 2


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("Grüße".encode("utf-16"))))
    assert list(read_text("-")) == ["Grüße\n".encode()]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("photo.jpg", b"\xff\xd8\xff\xe0" + bytes(range(256)), "not a text file"),
        ("letter.doc", b"\xd0\xcf\x11\xe0" + bytes(99), "save it as a plain .docx"),
        ("page.css", "p { margin: 0 }", "code or data"),
        ("thesis.docx", "not a zip file", "damaged"),
        ("paper.pdf", "%PDF-1.4 and no more", "damaged"),
    ],
)
def test_an_unreadable_file_is_named_with_the_cause(read, name, content, cause):
    with pytest.raises(UnreadableError, match=f"{name}: .*{cause}"):
        read(name, content)


def test_a_folder_gives_each_visible_file_once_and_in_order(tmp_path):
    wanted = ["a.txt", "b/c.md", "d.txt"]
    litter = [".git/HEAD", ".hidden", "own.fkx", "own.fkx.private", "~$open.docx", "a.txt~"]
    for name in [*reversed(wanted), *litter]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    if os.name == "posix":
        os.mkfifo(tmp_path / "pipe")
        (tmp_path / "b/loop").symlink_to(tmp_path)
    assert find_files([tmp_path, tmp_path / "a.txt"]) == [tmp_path / name for name in wanted]


def test_a_missing_path_is_named(tmp_path):
    with pytest.raises(FewkeysError, match="nowhere does not exist"):
        find_files([tmp_path / "nowhere"])
