import pytest

from fewkeys.storage.decoding import NotTextError, decode, decode_stream

NOTE = "Zoë’s café opens at nine – bring £5.\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_short_note_is_read_and_can_be_saved_back_as_it_was(encoding):
    text, found = decode(NOTE.encode(encoding))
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
    assert [text for text, _ in decode_stream(pieces)][-1] == NOTE


def test_a_character_may_straddle_two_pieces():
    data = "Привет, мир".encode()
    assert "".join(text for text, _ in decode_stream([data[:9], data[9:]])) == "Привет, мир"


def test_a_bad_byte_harms_only_its_own_piece():
    pieces = [b"\xff" + NOTE.encode(), NOTE.encode()]
    assert [text for text, _ in decode_stream(pieces)][-1] == NOTE
