import codecs
import os
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewkeys import FewkeysError
from fewkeys.app import text_files
from fewkeys.app.text_files import TextFile, UnwritableCharacterError
from tests.samples import SAMPLES

NOTE = "Dear Zoë,\r\nthe café is\u00a0open — come at nine.\r\n"


@pytest.fixture
def written(tmp_path):
    def write(data):
        (tmp_path / "note.txt").write_bytes(data)
        return TextFile.open(tmp_path / "note.txt")

    return write


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_only_the_edited_bytes_change(written, mark, encoding):
    file = written(mark + NOTE.encode(encoding))
    assert file.text == NOTE.replace("\r", "")
    file.saved(file.text.replace("nine.", "ten.\nBye"))
    assert file.path.read_bytes() == mark + NOTE.replace("nine.", "ten.\r\nBye").encode(encoding)


def test_a_stray_byte_is_written_back(written):
    data = codecs.BOM_UTF8 + NOTE.encode() + b"\xff end"
    file = written(data)
    file.saved(file.text + "!")
    assert file.path.read_bytes() == data + b"!"


def test_mixed_line_ends_stay_with_their_lines(written):
    file = written(b"one\r\ntwo\nthree\rfour\r\nfive\nsix\r\nseven")
    file.saved("zero\none\nTWO\nthree\nfive\nsix\nseven\n")
    assert file.path.read_bytes() == b"zero\r\none\r\nTWO\nthree\rfive\nsix\r\nseven\r\n"


@given(st.text("ab\r\n"), st.text("ab\n"))
def test_restoring_line_ends_never_changes_the_lines(tmp_path_factory, original, text):
    file = TextFile(tmp_path_factory.getbasetemp() / "ends.txt", content=original)
    assert file.saved(text).text == text
    assert file.saved(file.text).content == original


def test_a_character_that_the_encoding_lacks_leaves_the_file_whole(written):
    file = written(NOTE.encode("cp1252"))
    with pytest.raises(UnwritableCharacterError, match="no “😀”"):
        file.saved("😀")
    assert file.path.read_bytes() == NOTE.encode("cp1252")


def test_a_change_by_another_program_is_seen(written):
    file = written(b"mine").saved("mine again")
    assert not file.changed_on_disk()
    file.path.write_text("theirs")
    assert file.changed_on_disk()


def test_an_empty_file_opens(written):
    file = written(b"")
    file.saved("a\n")
    assert file.path.read_bytes() == b"a" + os.linesep.encode()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "not a text file"),
        (b"x" * (text_files.LONGEST_RUN + 1), "with no space"),
        (bytes(text_files.LARGEST_FILE + 1), "larger than 20 MB"),
    ],
    ids=["picture", "one run", "huge"],
)
def test_what_cannot_be_edited_is_refused_by_name(written, data, cause):
    with pytest.raises(FewkeysError, match=rf"note\.txt .*{cause}"):
        written(data)


def test_a_folder_or_a_missing_file_is_refused(tmp_path):
    for path in tmp_path, tmp_path / "gone.txt":
        with pytest.raises(FewkeysError, match="cannot open"):
            TextFile.open(path)


def test_a_failed_save_names_the_remedy(tmp_path):
    with pytest.raises(FewkeysError, match="Save as"):
        TextFile(tmp_path / "gone/note.txt").saved("text")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252", "cp866"])
@pytest.mark.parametrize("text", ["hi\x1b", "\x07", "a\x01b\x08"])
def test_a_short_text_with_control_codes_opens_again(tmp_path, encoding, text):
    file = TextFile(tmp_path / "note.txt", encoding).saved(text)
    assert TextFile.open(file.path).text == text
    assert encoding.startswith("utf-16") or file.path.read_bytes() == text.encode()


@given(
    st.text(st.characters(max_codepoint=0x2FF, exclude_characters="\r")),
    st.sampled_from(["", "%PDF-1.4", "GIF89a", "a\0b\0c\0d\0e\0f\0", "\ufeff"]),
    st.sampled_from(["utf-8", "utf-16-le", "utf-16-be", "cp1252"]),
)
def test_whatever_was_saved_opens(tmp_path_factory, text, start, encoding):
    with suppress(UnwritableCharacterError):
        file = TextFile(tmp_path_factory.getbasetemp() / "any.txt", encoding).saved(start + text)
        opened = TextFile.open(file.path)
        assert opened.text == start + text or encoding == "cp1252"


def test_a_chosen_encoding_keeps_bad_bytes(written):
    data = (SAMPLES / "encodings/fr-utf8-one-bad-byte.txt").read_bytes()
    guessed = written(data)
    assert "a guess" in guessed.doubt
    file = TextFile.open(guessed.path, "utf-8")
    assert "Orléans" in file.text
    file.saved("😀" + file.text)
    assert file.path.read_bytes() == "😀".encode() + data


def test_a_guess_never_overwrites_the_original_in_another_encoding(written):
    file = replace(written(NOTE.encode("cp1252")), encoding="utf-8")
    with pytest.raises(FewkeysError, match="another name"):
        file.saved(file.text)
    assert file.path.read_bytes() == NOTE.encode("cp1252")
    assert replace(file, path=file.path.with_name("copy.txt")).saved(file.text).doubt is None
