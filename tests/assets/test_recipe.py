"""The bundled index, and the parts of its recipe that need no word lists."""

import numpy as np
import pytest

from fewkeys import FewkeysError
from fewkeys.index.model import Index
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.pipeline import count
from fewkeys.indexing.smoothing import estimator
from fewkeys.storage import container
from fewkeys_assets import ENGLISH_INDEX
from fewkeys_assets.recipe import variants
from fewkeys_assets.recipe.rescaling import rescaled


def test_the_index_is_within_its_size_and_its_tiers_share_no_word():
    index = Index(ENGLISH_INDEX)
    assert ENGLISH_INDEX.stat().st_size <= 24_000_000
    assert index.sections["followers"].itemsize == 2
    assert not any(map(index.rare.frequency, index.vocabulary.words))


def test_rare_words_that_do_not_fit_their_frequencies_are_refused(make_index, tmp_path):
    header, sections = container.read(make_index("One small text."))
    rare = {"rare_words": np.frombuffer(b"aardvark\nzebu", np.uint8)}
    rare["rare_frequencies"] = np.array([1e-7], "<f4")
    container.write(tmp_path / "bad.fkx", header, {**sections, **rare})
    with pytest.raises(FewkeysError, match=r"bad\.fkx"):
        Index(tmp_path / "bad.fkx")


def test_rescaling_multiplies_a_word_everywhere_and_normalises(tmp_path):
    (text := tmp_path / "a.txt").write_text("I like tea. I like cake. We like tea and cake a lot.")
    model = estimator("kneser-ney")(count([text], BuildOptions()))
    factors = np.where(np.array(model.words) == "cake", 3.0, 1.0)
    result, ids = rescaled(model, factors), np.arange(len(model.words))
    for context in ["I", "like"], ["and"], ["lot"]:
        rows = np.array([[*map(model.words.index, context), id_] for id_ in ids])
        expected = model.probabilities(rows) * factors
        assert result.probabilities(rows) == pytest.approx(expected / expected.sum())


def test_spellings_are_paired_only_where_the_lists_bear_it_out(monkeypatch):
    both = {"four", "for", "tire"}
    lists = {"british": both | {"colourise", "tyre"}, "american": both | {"colorize"}}
    monkeypatch.setattr(variants, "debian", lambda variety, _: frozenset(lists[variety]))
    monkeypatch.setattr(variants, "frequencies", dict)
    found = variants.variants(lists["british"] | lists["american"])
    assert found == [("colourise", "colorize", False), ("tyre", "tire", True)]
