"""Export, import, and word lists."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewkeys import Engine, FewkeysError
from fewkeys.profile.import_export import export_profile, exported, import_file
from fewkeys.profile.personal import Profile


@pytest.fixture
def export(engine, tmp_path):
    for _ in range(3):
        engine.learn("Dear Oisín, purple turnips grow.")
    engine.profile.add_word("C++")
    engine.profile.block("moist")
    engine.profile.set_snippet("sg", 'Yours,\n\t"Sam"\u2028\\ ')
    export_profile(engine.profile, tmp_path / "export.txt")
    return tmp_path / "export.txt"


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_an_export_brings_everything_across(engine, export, encoding, newline):
    export.write_text(export.read_text("utf-8"), encoding, newline=newline)
    with Engine(personal=False) as other:
        for _ in range(2):  # the second time changes nothing
            told = str(import_file(other.profile, export))
            assert exported(other.profile) == exported(engine.profile)
        assert told == "Imported 6 words, 1 blocked word, 1 snippet"
        for text in "I like purple ", "Dear O", "sg", "mois":
            assert other.suggest(text) == engine.suggest(text)


def test_an_import_keeps_what_was_there(export):
    with Engine(personal=False) as other:
        other.learn("Dear Tadhg")
        import_file(other.profile, export)
        assert {"Tadhg", "Oisín"} <= set(other.profile.words.words)


@pytest.mark.parametrize(
    "line",
    [
        "word\tx\t1\tnan\t1\t1",
        "after\ta\t1\t0\tb",
        "after\ta\t1\t0\tb 0",
        "after\ta\t1\t0\tb 1e-320",
        pytest.param("after\ta\t1\t0\t\u00ad 1", id="a soft hyphen for a word"),
        pytest.param(f"after\t{'a' * 500}\t1\t0\tb 1", id="long context"),
        pytest.param(f"after\ta\t1\t0\t{'b' * 500} 1", id="long follower"),
        pytest.param(f'snippet\t{"a" * 500}\t"b"', id="long abbreviation"),
        "snippet\ta\t[",
        "what",
    ],
)
def test_a_bad_line_is_named_and_nothing_is_imported(tmp_path, line):
    (path := tmp_path / "bad.txt").write_text(
        f"fewkeys-profile\t1\nadded\tTadhg\n{line}\n", "utf-8"
    )
    with pytest.raises(FewkeysError, match="line 3"):
        import_file(profile := Profile(None), path)
    assert profile.words.words == []


@given(st.text().filter(lambda text: text.strip() and "\0" not in text))
def test_any_snippet_survives_an_export(tmp_path_factory, text):
    path, one, other = tmp_path_factory.getbasetemp() / "snippet.txt", Profile(None), Profile(None)
    one.set_snippet("s", text)
    export_profile(one, path)
    import_file(other, path)
    assert other.snippets_for("s") == [text.replace("\r\n", "\n")]


@pytest.mark.parametrize(
    "saved",
    [
        "Oisín\nO'Tuama\n".encode(),
        "\ufeff# names\r\n\r\n  Oisi\u0301n \r\nO’Tuama".encode(),
        "Oisín, O'Tuama".encode(),
        '"Oisín";3\n"O\'Tuama";1\n'.encode("utf-16"),
        "1. Oisín\r2. O'Tuama\rOisín".encode(),
        "personal_ws-1.1 en 2\nOisín\nO'Tuama\n".encode(),
    ],
)
def test_a_word_list_is_read_however_it_was_saved(tmp_path, saved):
    (path := tmp_path / "list.txt").write_bytes(saved)
    assert import_file(profile := Profile(None), path).words == 2
    assert profile.words.words == ["O'Tuama", "Oisín"]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"", "no words"),
        (b"This is a letter and not a list of words.", "build an index"),
        (bytes(range(256)) * 9, "not a text file"),
        (b"fewkeys-profile\t2\n", "update Fewkeys"),
    ],
)
def test_other_files_are_refused(tmp_path, saved, cause):
    (path := tmp_path / "other.txt").write_bytes(saved)
    with pytest.raises(FewkeysError, match=cause):
        import_file(Profile(None), path)
