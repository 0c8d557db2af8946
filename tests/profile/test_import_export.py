"""Export, import, and word lists."""

import io
import plistlib
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewkeys import Engine, FewkeysError
from fewkeys.indexing.reading import unpacking
from fewkeys.profile.import_export import export_profile, exported, import_file
from fewkeys.profile.personal import Profile
from tests.samples import SAMPLES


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


def imported(tmp_path, name, saved):
    (path := tmp_path / name).write_bytes(saved.encode() if isinstance(saved, str) else saved)
    import_file(profile := Profile(None), path)
    return set(profile.words.words), profile.data.snippets


def zipped(content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("dictionary.txt", content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "third", "snippets"),
    [
        ("libreoffice-standard.dic", "nebuliser", {}),
        ("swiftkey-export.json", "nebuliser", {}),
        ("gboard-dictionary.zip", "Zelmira", {"omw": "on my way", "eml": "pat.doe@example.org"}),
    ],
)
def test_other_programs_exports(tmp_path, name, third, snippets):
    saved = (SAMPLES / "word-lists" / name).read_bytes()
    assert imported(tmp_path, name, saved) == ({"Quorvath", "Tadhg", third}, snippets)


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("hunspell.dic", "2\nTadhg/M\nnebuliser/12,7\tpo:noun\n"),
        ("personal", "Tadhg/MS\nnebuliser\n*seperate\n"),
        ("CUSTOM.DIC", "#LID 2057\r\nTadhg\r\nnebuliser\r\n".encode("utf-16")),
        ("Custom Dictionary.txt", "Tadhg\nnebuliser\nchecksum_v1 = 0a1b"),
        ("en_GB", "Tadhg\0nebuliser\0"),
        ("standard.dic", "OOoUserDict1\nlang: en-GB\ntype: positive\n---\nTadhg=\nneb=uliser"),
        ("table.csv", "Word,Meaning\nTadhg,a name\nnebuliser,it makes a mist to breathe"),
        ("total.csv", 'word,uses\nTadhg,"1,200"\nnebuliser,1\nTotal,"1,201"'),
        ("old.txt", "# Gboard Dictionary version:1\n\tTadhg\ten-GB\nnebuliser\ten-GB"),
        ("counts.csv", "Spelling;Uses\nTadhg;2\nnebuliser;1"),
    ],
)
def test_a_list_gives_its_words_and_nothing_else(tmp_path, name, saved):
    assert imported(tmp_path, name, saved) == ({"Tadhg", "nebuliser"}, {})


def test_hunspell_declares_its_encoding(tmp_path):
    (tmp_path / "pl.aff").write_text("SET ISO8859-2\n")
    assert imported(tmp_path, "pl.dic", "1\nmąż/A".encode("iso8859-2"))[0] == {"mąż"}


@pytest.mark.parametrize("form", [plistlib.FMT_XML, plistlib.FMT_BINARY])
def test_the_text_replacements_of_a_mac(tmp_path, form):
    saved = plistlib.dumps([{"shortcut": "omw", "phrase": "On my way!"}], fmt=form)
    assert imported(tmp_path, "a.plist", saved) == (set(), {"omw": "On my way!"})


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ((SAMPLES / "word-lists/libreoffice-negative.dic").read_bytes(), "words to avoid"),
        ((SAMPLES / "documents/breaks.docx").read_bytes(), "a document"),
        ((SAMPLES / "documents/letter.rtf").read_bytes(), "not a list"),
        ((SAMPLES / "mail/latin-1.eml").read_bytes(), "no word"),
        ("SET UTF-8\nTRY abc\n", "Hunspell's rules"),
        ("<words><w>Tadhg</w></words>", "no word"),
        ('{"theme": "dark"}', "not a list"),
        ("Dear Sam,\nSee you soon.", "not a list"),
        ("name,town,age\nAnn,Leeds,3\n", "a table"),
        (zipped("boom\n" * 1_000_000), "100 times its size"),
    ],
    ids=range(10),
)
def test_junk_is_never_imported(tmp_path, monkeypatch, saved, cause):
    monkeypatch.setattr(unpacking, "ALWAYS_ALLOWED", 10**6)
    with pytest.raises(FewkeysError, match=cause):
        imported(tmp_path, "list.txt", saved)


@pytest.mark.parametrize(
    "row", [{"shortcut": "a", "phrase": b"b"}, {"shortcut": b"a", "phrase": "b"}]
)
def test_text_replacements_that_are_not_text_are_refused(tmp_path, row):
    (tmp_path / "odd.plist").write_bytes(plistlib.dumps([row]))
    with pytest.raises(FewkeysError, match="not a list of text replacements"):
        import_file(Profile(None), tmp_path / "odd.plist")
