"""The words that begin with the typed letters, with typed case and accents as evidence."""

from fewkeys.prediction import Prediction
from fewkeys.suggest.slots import TopK
from fewkeys.text.casing import Shape

_NAME_TYPED_IN_LOWER_CASE = 0.25  # many spare themselves the Shift key
_PLAIN_WORD_GIVEN_A_CAPITAL = 0.02
_TYPED_ACCENT_IGNORED = 0.01
_NOTHING_LEFT_TO_TYPE = 0.05  # the space bar finishes such a word as quickly as a pick
_I = ("I", "I'")


def case_evidence(word: str, shape: Shape) -> float:
    """How likely the typed case is if this is the word, relative to the likeliest."""
    if shape in ("open", "shouted"):
        return 1.0
    if shape == "lower":
        return _NAME_TYPED_IN_LOWER_CASE if word[0].isupper() and word[:2] not in _I else 1.0
    is_expected = word[:2].isupper() if shape == "upper" else word[0].isupper()
    return 1.0 if is_expected else _PLAIN_WORD_GIVEN_A_CAPITAL


def offer_completions(slots: TopK, blend: Prediction, typed: str, key: str, shape: Shape) -> None:
    """`typed` is the letters in their stored spelling, and `key` the same folded."""
    passes = [(False, 1.0)]
    if shape in ("capital", "upper"):
        passes = [(True, 1.0), (False, _PLAIN_WORD_GIVEN_A_CAPITAL)]
    accented = typed.lower() if typed.lower() != key else ""
    for capitals_only, most_evidence in passes:
        for word, probability in blend.ranked(key, capitals_only):
            score = probability * case_evidence(word, shape)
            if accented and not word.lower().startswith(accented):
                score *= _TYPED_ACCENT_IGNORED
            if len(word) == len(typed) and typed in (word, word.capitalize(), word.upper()):
                score *= _NOTHING_LEFT_TO_TYPE
            slots.offer(score, word, "word")
            if probability * most_evidence <= slots.floor:
                break
