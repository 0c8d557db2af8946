import gzip
import random
from collections import Counter
from dataclasses import replace

import pytest

from fewkeys.analysis import report
from fewkeys.analysis.corpus.figures import Cleaning, Share
from fewkeys.analysis.report import describe
from fewkeys.errors import FewkeysError
from fewkeys.indexing.options import BuildOptions
from fewkeys.text.tokens import is_word, sentences


@pytest.fixture
def described(tmp_path):
    def report_on(*texts, **options):
        paths = [tmp_path / f"{number}.txt" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text.encode() if isinstance(text, str) else text)
        return describe(paths, BuildOptions(**options))

    return report_on


def test_a_file_is_measured_in_characters_and_its_losses_are_counted(described):
    text = "The café opens at 9. Mail me@example.org\n\nThe end\n"
    (file,) = described(text.encode("utf-16")).files
    assert (file.size, file.characters, file.longest_line) == (2 + 2 * 50, 50, 40)
    assert (file.lines, file.sentences, file.words) == (3, 3, 7)
    assert file.encoding.startswith("utf-16")
    assert file.cleaning == Cleaning(0, 0, numbers=1, addresses_and_codes=1, unspaced_runs=0)


def test_ngrams_are_those_of_counting_one_by_one_in_each_file_and_in_all(described):
    rng = random.Random(0)
    words = ["tea", "cake", "and", "we", "like", "more", "tea,", "7", "jam."]
    texts = [" ".join(rng.choices(words[skip:], k=600)) for skip in (0, 2)]
    found = described(*texts)
    for description, text in zip(
        [*found.files, found.total], [*texts, "\n".join(texts)], strict=True
    ):
        padded = [["<s>", *sentence, "</s>"] for sentence in sentences(text)]
        for order, figures in enumerate(description.ngrams, 1):
            seen = Counter(
                tuple(s[at : at + order]) for s in padded for at in range(len(s) - order + 1)
            )
            del seen[("<s>",)]
            once = list(seen.values()).count(1)
            assert (figures.total, figures.distinct) == (seen.total(), len(seen))
            assert (figures.once_only, figures.repeated) == (once, len(seen) - once)
            wordy = sorted((-n, ngram) for ngram, n in seen.items() if all(map(is_word, ngram)))
            assert figures.commonest == [(" ".join(ngram), -n) for n, ngram in wordy[:20]]
            ten = -sum(n for n, _ in wordy[:10])
            assert figures.ten_commonest.tokens == pytest.approx(100 * ten / seen.total(), 1e-4)
        assert order == 5


def test_coverage_counts_the_fewest_words_that_reach_each_share(described):
    words = described("the " * 10 + "tea " * 5 + "pot " * 3 + "is hot").total.vocabulary
    assert words.words_to_cover == {25: 1, 50: 1, 75: 2, 90: 3, 95: 4}
    assert words.zipf == [(1, 10), (2, 5), (3, 3), (4, 1), (5, 1)]
    assert words.coverage == [(1, 50), (2, 75), (3, 90), (4, 95), (5, 100)]
    assert words.commonest_without_stop_words == [("tea", 5), ("pot", 3), ("hot", 1)]


def test_kinds_of_word_are_shared_out_by_types_and_by_tokens(described, tmp_path):
    (dictionary := tmp_path / "words").write_text("the\ncafé\ntea\nshit\n")
    text = "the the the the the the café tea tea tea teh чай чай 茶 12 12 12 3.5 ٣ shit"
    shares = described(text, dictionaries=(dictionary,)).total.vocabulary.shares
    assert shares == {  # of 10 types and 20 tokens
        "stop_words": Share(10, 30),
        "numbers": Share(30, 25),
        "foreign_script": Share(20, 15),
        "offensive": Share(10, 5),
        "outside_dictionary": Share(20, 15),
    }


def test_in_russian_it_is_the_latin_script_that_is_foreign(described):
    shares = described("мы пьём чай tea", language="ru").total.vocabulary.shares
    assert shares["foreign_script"] == Share(25, 25)


def test_a_file_is_set_apart_by_the_words_that_the_others_lack(described):
    found = described("we bake fresh bread\n" * 10, "we mend fresh bikes\n" * 10)
    assert [file.vocabulary.distinctive for file in found.files] == [
        [("bake", 10), ("bread", 10)],
        [("bikes", 10), ("mend", 10)],
    ]
    assert found.total.vocabulary.distinctive == []


def test_a_file_that_breaks_off_is_named_and_none_of_it_is_counted(described):
    broken = gzip.compress(b"we like okra\n" * 300_000)[:-100]
    found = described("we like tea\n", broken)
    (note,) = found.notes
    assert "1.txt" in note
    assert replace(found, notes=[]) == described("we like tea\n")


def test_empty_files_and_those_past_the_limit_keep_their_sizes(described, monkeypatch):
    monkeypatch.setattr(report, "MOST_IN_FULL", 1)
    found = described("", "tea", "more tea")
    assert [(f.words, bool(f.ngrams)) for f in found.files] == [(0, False), (1, False), (2, True)]
    assert "largest" in found.notes[0]


def test_a_corpus_without_words_is_refused(described):
    with pytest.raises(FewkeysError, match="no words"):
        described("1 2 3")
