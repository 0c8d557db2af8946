from types import SimpleNamespace

from fewkeys.analysis.evaluation import LONGEST_DOCUMENT, read_documents
from fewkeys.analysis.typist import Typist, word_spans
from fewkeys.app.settings import Settings


class ScriptedEngine:
    def __init__(self, answers):
        self.answers, self.settings = answers, Settings()

    def suggest(self, before):
        offered = self.answers.get(before, "").split("|")[: self.settings.suggestion_count]
        return [SimpleNamespace(text=text) for text in offered]


def typed(text, answers):
    return Typist(ScriptedEngine(answers), text).type()


def test_a_pick_costs_a_key_and_brings_its_space():
    score = typed("Good morning all", {"": "good", "Good mo": "more|morning"})
    assert score.keys_saved == (len("Good ") - 1) + (len("rning ") - 1)
    assert (score.words, score.characters) == (3, 16)
    assert score.letters == {0: 1, 2: 1}
    assert score.places == {1: 1}


def test_a_pick_before_punctuation_brings_no_space():
    assert typed("Hello!", {"": "Hello"}).keys_saved == len("Hello") - 1


def test_the_longest_right_phrase_is_taken_and_its_words_are_saved_once():
    score = typed("thank you all", {"": "thank|thank you|thank you so", "thank ": "you"})
    assert score.keys_saved == len("thank you ") - 1
    assert score.places == {1: 2}


def test_the_start_of_a_word_is_not_the_word():
    assert typed("there", {"": "the"}).letters == {}


def test_a_word_past_the_third_place_is_noted_but_not_picked():
    score = typed("five", {"": "one|two|three|four|five"})
    assert (score.places, score.keys_saved) == ({5: 1}, 0)


def test_either_apostrophe_fits():
    assert typed("don’t", {"": "don't"}).places == typed("don't", {"": "don’t"}).places == {1: 1}


def test_addresses_numbers_and_tags_are_no_words():
    text = f"mail me@example.org or see www.example.org #now 4th it's {'x' * 100_000}"
    assert [text[start:end] for start, end in word_spans(text)] == ["mail", "or", "see", "it's"]


def test_blank_lines_part_documents_however_the_file_was_saved(tmp_path):
    (path := tmp_path / "text.txt").write_bytes("One.\r\nTwo.\r\n \r\n\r\nCafé.".encode("utf-16"))
    assert list(read_documents(path)) == ["One.\nTwo.", "Café."]


def test_a_long_document_is_cut_between_words_and_none_is_lost(tmp_path):
    (path := tmp_path / "text.txt").write_text("so many words " * 100_000)
    documents = list(read_documents(path))
    assert max(map(len, documents)) <= LONGEST_DOCUMENT
    assert " ".join(documents).split() == ["so", "many", "words"] * 100_000
