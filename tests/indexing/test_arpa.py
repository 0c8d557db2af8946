import gzip
import random

import numpy as np
import pytest

from fewkeys.cli.main import main
from fewkeys.index.model import Index
from fewkeys.text.tokens import START

UNIGRAMS = ["-99 <s> -0.3", "-1 </s>", "-0.5 the -0.2", "-1 cat", "-1.2 dog", "-1.5 i"]
BIGRAMS = ["-0.2 <s> the", "-0.3 the dog"]


def arpa(*sections):
    counts = "".join(f"ngram {n}={len(lines)}\n" for n, lines in enumerate(sections, 1))
    body = "".join(
        f"\n\\{n}-grams:\n" + "\n".join(lines) + "\n" for n, lines in enumerate(sections, 1)
    )
    return f"\\data\\\n{counts}{body}\n\\end\\\n"


@pytest.fixture
def run_import(tmp_path):
    def run(content):
        model = tmp_path / "model.arpa"
        model.write_bytes(content.encode() if isinstance(content, str) else content)
        return main(["index", "import", str(model), "-o", str(tmp_path / "out.fkx")])

    return run


@pytest.fixture
def imported(run_import, tmp_path):
    """The imported model, as a function from some words to the last one's log probability."""

    def load(content):
        assert run_import(content) == 0
        index = Index(tmp_path / "out.fkx")

        def score(text):
            *history, word = [index.vocabulary.ids[token] for token in text.split()]
            return pytest.approx(np.log10(index.probability(history, word)), abs=0.01)

        return score

    return load


PLAIN = arpa(UNIGRAMS, BIGRAMS)


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        gzip.compress(PLAIN.encode()),
        ("Made by a toolkit\n\n" + PLAIN).replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace(" ", "\t  ").replace("=", "= ").rstrip(),
        arpa([line.upper() for line in UNIGRAMS], [line.upper() for line in BIGRAMS]),
        arpa([*UNIGRAMS, "-inf <sil>"], [*BIGRAMS, "-1 unlisted cat", "-1 the <sil>"], []),
        arpa(UNIGRAMS, BIGRAMS, *(["0.001" + " i" * order] for order in range(3, 8))),
    ],
    ids=["plain", "gzip", "windows", "old mac", "spacing", "capitals", "odd tokens", "order 7"],
)
def test_published_models_give_their_probabilities(imported, content):
    score = imported(content)
    assert score("the dog") == -0.3
    assert score("the cat") == -0.2 + -1
    assert score("cat dog") == -1.2  # no back-off weight is given
    assert score("<s> I") == -0.3 + -1.5


def test_a_model_of_order_one(imported):
    assert imported(arpa(UNIGRAMS))("cat dog") == -1.2


def test_punctuation_joins_the_word_before_it_or_becomes_context(imported):
    unigrams = [*UNIGRAMS, "-2 dog, -1", "-1 ,", "-0.4 ."]
    score = imported(arpa(unigrams, ["-1 the dog", "-1 the dog,", "-0.1 , cat", "-0.7 cat ."]))
    assert score("the dog") == np.log10(0.1 + 0.1)
    assert score("dog cat") == -1  # the weight of "dog," is not that of "dog"
    assert score(", cat") == -0.1
    assert score("cat </s>") == -0.7


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ("", "not an ARPA file"),
        (random.Random(0).randbytes(5000), "not an ARPA file"),
        (PLAIN[:-7], "cut short"),
        (gzip.compress(PLAIN.encode())[:-20], "damaged"),
        (PLAIN.replace("-1 cat", "lots cat"), "no 1-gram on line 9"),
        (PLAIN.replace("-0.3 the dog", "nan the dog"), "no 2-gram on line 15"),
        (PLAIN.replace("-0.3 the dog", "-0.3 the"), "no 2-gram on line 15"),
        (PLAIN.replace("2=2", "2=3"), "promises"),
        (PLAIN.replace("2=2", "2=999999999999"), "lower order"),
        (PLAIN.replace("2-grams", "3-grams"), "out of turn"),
        (PLAIN.replace("2-grams", "1-grams"), "out of turn"),
        (arpa(["-1 the", *["no number"] * 9]), "no 1-gram on line 6"),
        (arpa(["-1 <s>", "-1 </s>"]), "no words"),
        (arpa([]), "no words"),
    ],
    ids=range(14),
)
def test_a_malformed_file_gets_one_line(run_import, tmp_path, capsys, content, fault):
    assert run_import(content) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "model.arpa" in line
    assert fault in line
    assert not (tmp_path / "out.fkx").exists()


@pytest.fixture
def pruned(make_index):
    chance = random.Random(1)
    words = "the cat , Bill bill café e.g. don't sat on 42 a mat - here ."
    lines = (" ".join(chance.choices(words.split(), range(1, 17), k=9)) for _ in range(1500))
    return make_index("\n".join(lines), size=16_000)


def histories(index):
    chance = random.Random(2)
    for _ in range(200):
        yield [START, *chance.choices(index.vocabulary.words[3:], k=chance.randint(0, 3))][-3:]


def test_an_export_is_a_whole_model_with_the_same_probabilities(pruned, tmp_path):
    assert main(["index", "export", str(pruned), "-o", str(tmp_path / "out.arpa")]) == 0
    lines = (tmp_path / "out.arpa").read_text(encoding="utf-8").split("\n")
    rows = [line.split("\t") for line in lines if "\t" in line]
    scores = {tuple(row[1].split()): float(row[0]) for row in rows}
    backoffs = {tuple(row[1].split()): float(row[2]) for row in rows if row[2:]}
    assert max(map(len, scores)) == 4
    assert all(ngram[1:] in scores and ngram[:-1] in scores for ngram in scores if ngram[1:])

    def score(*ngram):
        return scores[ngram] if ngram in scores else backoffs.get(ngram[:-1], 0) + score(*ngram[1:])

    index = Index(pruned)
    for history in histories(index):
        ids = [index.vocabulary.ids[word] for word in history]
        listed = [10 ** score(*history, word) for word in index.vocabulary.words]
        assert listed == pytest.approx(index.distribution(ids), rel=1e-4)


def test_an_export_comes_back_with_the_same_probabilities(pruned, run_import, tmp_path):
    assert main(["index", "export", str(pruned), "-o", str(tmp_path / "out.arpa.gz")]) == 0
    assert run_import(gzip.decompress((tmp_path / "out.arpa.gz").read_bytes())) == 0
    before, after = Index(pruned), Index(tmp_path / "out.fkx")
    assert after.vocabulary.words == before.vocabulary.words
    for history in map(before.encode, histories(before)):  # all that differs is a second quantizing
        assert np.abs(after.distribution(history) - before.distribution(history)).sum() < 0.05


@pytest.mark.parametrize("command", ["import", "export"])
def test_the_input_is_never_written_over(pruned, tmp_path, command):
    original = pruned if command == "export" else tmp_path / "model.arpa"
    (tmp_path / "model.arpa").write_text(PLAIN)
    before = original.read_bytes()
    assert main(["index", command, str(original), "-o", str(original)]) == 1
    assert original.read_bytes() == before
