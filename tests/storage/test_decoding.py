import random

import pytest

from fewkeys import FewkeysError
from fewkeys.storage.decoding import NotTextError, decode, decode_stream
from tests.samples import SAMPLES

NOTE = "Zoë’s café opens at nine – bring £5.\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_short_note_is_read_and_can_be_saved_back_as_it_was(encoding):
    text, found, *_ = decode(NOTE.encode(encoding))
    assert text == NOTE
    assert text.encode(found) == NOTE.encode(encoding)


def test_russian_from_an_old_windows():
    assert decode("Привет, как дела?".encode("cp1251")).text == "Привет, как дела?"


@pytest.mark.parametrize("data", [b"", b"plain"])
def test_ascii_is_saved_back_as_utf8(data):
    assert decode(data).encoding == "utf-8"


def test_strays_do_not_make_a_short_file_binary():
    assert decode(b"one\0 two\0\0 three\r\n\x1a").text == "one\0 two\0\0 three\r\n\x1a"


def test_a_picture_is_refused():
    with pytest.raises(NotTextError):
        decode(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(encoding):
    pieces = [b"plain words\n" * 30_000, NOTE.encode(encoding)]
    assert decode(b"".join(pieces)).text.endswith(NOTE)
    assert [piece.text for piece in decode_stream(pieces)][-1] == NOTE


def test_a_character_may_straddle_two_pieces():
    data = "Привет, мир".encode()
    assert "".join(piece.text for piece in decode_stream([data[:9], data[9:]])) == "Привет, мир"


def test_a_bad_byte_harms_only_its_own_piece():
    pieces = [b"\xff" + NOTE.encode(), NOTE.encode()]
    assert [piece.text for piece in decode_stream(pieces)][-1] == NOTE


POLISH = "Wczoraj pojechałem do Łodzi, żeby odwiedzić babcię."
RUSSIAN = "Вчера я ездил в Тулу навестить бабушку."


@pytest.mark.parametrize(
    ("name", "words"),
    [("pl-cp1250", "do Łodzi"), ("ru-cp866", "Вчера я"), ("en-mac-roman", "didn’t go to the café")],
)
def test_a_code_page_is_read_right_and_called_a_guess(name, words):
    decoded = decode((SAMPLES / f"encodings/{name}.txt").read_bytes())
    assert words in decoded.text
    assert decoded.is_guess


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (RUSSIAN, "koi8-r"),
        ("Καλημέρα, τι κάνεις σήμερα;", "cp1253"),
        ("Bugün hava çok güzel, dışarı çıkalım.", "cp1254"),
        pytest.param("plain words\n" * 3000 + POLISH, "cp1250", id="after much ASCII"),
        (f"\0{RUSSIAN}\0\0\x1b\x07\x1a", "cp866"),
        (POLISH, "utf-32"),
    ],
)
def test_other_encodings(text, encoding):
    assert decode(text.encode(encoding)).text == text


@pytest.mark.parametrize("name", ["en", "fr"])
def test_choosing_utf8_bears_a_bad_byte(name):
    data = (SAMPLES / f"encodings/{name}-utf8-one-bad-byte.txt").read_bytes()
    assert "a guess" in decode(data).doubt("it")
    assert decode(data, "UTF8") == (data.decode(errors="replace"), "utf-8", False, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_choice_does_not_garble_unicode(encoding):
    assert decode(POLISH.encode(encoding), "cp866").text == POLISH


@pytest.mark.parametrize(
    "head",
    [
        '<?xml version="1.0" encoding="ISO-8859-2"?>',
        '<!-- <meta charset="koi8-r"> --><html><meta charset=latin2>',
        '<html>\n<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=iso-8859-2">',
        "\\documentclass{article}\n\\usepackage[latin2]{inputenc}\n",
    ],
)
def test_a_declaration_is_believed(head):
    assert decode(f"{head}ąś".encode("iso8859-2")) == (f"{head}ąś", "iso8859-2", False, False)


@pytest.mark.parametrize("name", ["martian", "hex", "idna", "\0"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(FewkeysError, match="not an encoding"):
        decode(b"words", name)


def test_noise_is_refused_whatever_is_chosen():
    for seed in range(50):
        with pytest.raises(NotTextError):
            decode(random.Random(seed).randbytes(300), "utf-8")
