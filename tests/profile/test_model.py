"""The personal model's arithmetic and bounds."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewkeys.parameters import Parameters
from fewkeys.profile import contexts, unigrams
from fewkeys.profile.contexts import Contexts, Followers
from fewkeys.profile.data import ProfileData
from fewkeys.profile.extraction import Observation, Observations
from fewkeys.profile.prediction import Predictor
from fewkeys.text.folding import fold


def data_of(text):
    data = ProfileData()
    data.learn(
        Observations([Observation(tuple(text[:at][-3:]), word) for at, word in enumerate(text)])
    )
    return data


@given(st.lists(st.sampled_from(["a", "ab", "Ab", "áb", "b", "Bc", "c"]), min_size=1, max_size=60))
def test_predictions_sum_to_one_and_are_ranked_as_by_brute_force(text):
    data = data_of(text)
    prediction = Predictor(data.words, data.contexts, Parameters()).predict(tuple(text[:3]))
    assert sum(map(prediction.probability, set(text))) == pytest.approx(1)
    assert 0 < prediction.weight < 1
    for prefix, capitals_only in ("", False), ("a", False), ("ab", True), ("z", False):
        fitting = {
            w for w in text if fold(w).startswith(prefix) and w[0].isupper() >= capitals_only
        }
        ranked = list(prediction.ranked(prefix, capitals_only))
        assert dict(ranked) == pytest.approx({w: prediction.probability(w) for w in fitting})
        assert [p for _, p in ranked] == sorted(dict(ranked).values(), reverse=True)


def test_followers_are_plain_counts_at_first():
    followers = Followers({})
    for word in "abab":
        followers.count(word, 7)
    assert str(followers) == "4\t7\ta 2 b 2"
    assert Followers.parse(str(followers)) == followers


def test_a_habit_of_any_length_keeps_finite_weights():
    followers = Followers({})
    for word in "ab" * 10_000:
        followers.count(word, 0)
    assert 1 < followers.weights["b"] / followers.weights["a"] < 1.5


def test_a_use_counts_half_after_a_half_life():
    known = data_of(["old"]).words
    known.clock += unigrams.HALF_LIFE
    assert known.use_of("old").at(known.clock).weight == pytest.approx(0.5)


def test_the_least_used_words_make_room_but_added_ones_stay(monkeypatch):
    monkeypatch.setattr(unigrams, "MOST_WORDS", 20)
    data = data_of(["often"] * 5 + ["once"])
    data.add(["mine"])
    data.learn(Observations([Observation((), f"w{'x' * n}") for n in range(40)]))
    assert len(data.words.rows) <= 20
    assert {"often", "mine"} <= set(data.words.weights.words) - {"once"}
    assert "once" not in data.words.weights.words


def test_a_full_bucket_keeps_the_contexts_most_used(monkeypatch):
    monkeypatch.setattr(contexts, "BUCKETS", 1)
    table = Contexts({})
    for key in ["often"] * 9 + [f"once{n}" for n in range(999)]:
        table.edit(key).count("word", 1)
    table.pack()
    assert len(table.buckets[0]) <= contexts.BUCKET_BYTES
    assert table.get("often").uses == 9
