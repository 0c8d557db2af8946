import math

import pytest

from fewkeys import Engine
from fewkeys.analysis.evaluation import evaluate
from fewkeys.analysis.summary import as_text
from fewkeys.errors import FewkeysError
from fewkeys.index.model import Index

TEXT = "we like tea\nwe like tea\nwe like cake\nyou like tea\n"


@pytest.fixture
def write(tmp_path):
    def written(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return written


def test_a_sentence_that_the_index_knows_is_offered_word_by_word(make_index, write):
    total = evaluate([write("test.txt", "we like tea")], [make_index(TEXT)]).total
    assert (total.words, total.top1, total.top3) == (3, 100, 100)
    assert total.saved >= 100 * (11 - 3) // 11
    assert 0 < total.p50_microseconds <= total.p99_microseconds


def test_perplexity_leaves_out_the_words_that_it_counts_as_unknown(make_index, write):
    index = Index(make_index(TEXT, order=2))
    (fit,) = evaluate([write("test.txt", "We like okra.")], [index.path]).total.fits
    start, we, like, unknown, end = index.encode(["<s>", "we", "like", "<unk>", "</s>"])
    steps = [index.probability([a], b) for a, b in [(start, we), (we, like), (unknown, end)]]
    assert fit.perplexity == pytest.approx(math.prod(steps) ** (-1 / 3), abs=0.01)
    assert fit.out_of_vocabulary == pytest.approx(100 / 3)


def test_stupid_backoff_has_words_in_place_of_a_perplexity(make_index, write):
    index = make_index(TEXT, smoothing="stupid-backoff")
    evaluation = evaluate([write("test.txt", "we like tea")], [index])
    assert evaluation.total.fits[0].perplexity is None
    assert "Stupid Backoff has no perplexity" in " ".join(as_text(evaluation).split())


def test_the_total_weighs_files_by_their_words(make_index, write):
    files = [write("known.txt", "we like tea"), write("strange.txt", "okra")]
    evaluation = evaluate(files, [make_index(TEXT)])
    assert [each.top3 for each in evaluation.files] == [100, 0]
    assert evaluation.total.top3 == 75


def test_the_profile_is_neither_used_nor_changed(make_index, write, home):
    index, text = make_index(TEXT), write("test.txt", "we like quinoa")
    before = evaluate([text], [index]).total
    assert not home.exists()
    with Engine([index]) as engine:
        engine.learn("we like quinoa\n" * 20)
    stored = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    assert evaluate([text], [index]).total.saved == before.saved
    assert stored == {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


def test_a_file_cut_short_or_unreadable_is_named(make_index, write):
    files = [write("long.txt", "we like tea\n\n" * 5), write("old.doc", "we like tea")]
    evaluation = evaluate(files, [make_index(TEXT)], words=5)
    assert evaluation.total.words == 6
    cut, unread = evaluation.notes
    assert "long.txt" in cut
    assert "old.doc" in unread


def test_a_text_without_words_is_refused(make_index, write):
    with pytest.raises(FewkeysError, match="no words"):
        evaluate([write("sums.txt", "1 + 2")], [make_index(TEXT)])
