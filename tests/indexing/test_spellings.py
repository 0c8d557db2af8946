import pytest

from fewkeys.errors import FewkeysError
from fewkeys.index.model import Index
from fewkeys.index.vocabulary import FIRST_WORD, UNKNOWN_ID


@pytest.fixture
def words_of(make_index):
    return lambda *given, **options: set(
        Index(make_index(*given, **options)).vocabulary.words[FIRST_WORD:]
    )


@pytest.fixture
def listed(tmp_path):
    def write(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return (tmp_path / name,)

    return write


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The cat. The cat. The cat saw the cat.", "the cat saw"),
        ("go away now. GO AWAY NOW. GO AWAY NOW.", "go away now"),
        ("in the end. " * 30 + "in The end.", "in the end"),
        ("in London. " * 30 + "in london. " * 2, "in London"),
        ("help us. in the US.", "help us in the US"),
        ("we may. " * 20 + "in May. " * 3, "we may in May"),
        ("so schon. so schön. so scho\u0308n.", "so schon schön"),
        ("we don't. we don’t.", "we don't"),
        ("Please wait. I wait. Zorblax waits. NASA waits.", "please wait I Zorblax waits NASA"),
    ],
)
def test_each_word_has_its_usual_spelling(words_of, text, words):
    assert words_of(text) == set(words.split())


def test_a_sentences_first_word_counts_for_the_commoner_case(make_index):
    index = Index(make_index("we may go. " * 9 + "in May too. " * 3 + "May we? " * 5))
    ids = index.vocabulary.ids
    assert index.probability([ids["may"]], ids["we"]) > index.probability([ids["May"]], ids["we"])


def test_other_languages_have_their_own_rules(words_of):
    assert words_of("Işık var. çok ışık. İyi var.", language="tr") == {"ışık", "var", "çok", "iyi"}
    assert words_of("Это США. США тут. ПРИВЕТ ДРУЗЬЯ.", language="ru") == {
        "это", "США", "тут", "привет", "друзья",
    }  # fmt: skip


def test_words_outside_the_vocabulary_become_unknown(make_index):
    index = Index(make_index("a cat sat. a dog sat. a hen sat.", vocabulary=2))
    assert index.vocabulary.words[FIRST_WORD:] == ["a", "sat"]
    assert index.distribution(index.encode(["a"])).argmax() == UNKNOWN_ID


def test_a_words_cases_together_reach_the_minimum_count(words_of):
    assert words_of("Cats purr. we like cats.", min_count=2) == {"cats"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_blocked_words_are_left_out_in_any_case(words_of, listed, encoding):
    block = listed("block.txt", "# not these\r\nRATS\r\n\r\nscho\u0308n\r\ndon’t", encoding)
    kept = words_of("not rats, schon schön, don't", block=block)
    assert kept == {"not", "schon"}


def test_only_words_in_one_of_the_dictionaries_are_kept(words_of, listed):
    lists = listed("one", "we\nLondon\nBerlin\n") + listed("two", "receive\n")
    kept = words_of("We recieve. we receive in London. Berlin.", dictionaries=lists)
    assert kept == {"we", "receive", "London", "Berlin"}


@pytest.mark.parametrize("name", ["de.dic", "de.aff", "de"])
def test_a_hunspell_dictionary_allows_words_with_its_affixes(words_of, listed, tmp_path, name):
    listed("de.aff", "SET ISO8859-1\nSFX E Y 2\nSFX E 0 e .\nSFX E 0 en .\n")
    listed("de.dic", "3\nschön/E\nHund/E\nund\n", "latin-1")
    text = "Hunde und schöne und schönx unde"
    kept = words_of(text, language="de", dictionaries=(tmp_path / name,))
    assert kept == {"Hunde", "und", "schöne"}


def test_half_a_hunspell_dictionary_is_refused(words_of, listed):
    with pytest.raises(FewkeysError, match=r"de\.dic.*\.aff file"):
        words_of("Hunde", dictionaries=listed("de.dic", "1\nHund/E\n"))


def test_a_missing_list_is_named(words_of, tmp_path):
    with pytest.raises(FewkeysError, match=r"cannot read .*gone\.txt"):
        words_of("words", block=(tmp_path / "gone.txt",))
