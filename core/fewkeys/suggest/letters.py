"""What an index says of letters: which its language has, and which may come next."""

from collections import Counter
from weakref import WeakKeyDictionary

from fewkeys.index.model import Index
from fewkeys.index.vocabulary import FIRST_WORD
from fewkeys.suggest.blend import Blend
from fewkeys.suggest.index_source import IndexPrediction
from fewkeys.text.folding import fold
from fewkeys.text.layouts import ENGLISH_ALPHABET, Alphabet
from fewkeys_assets import ENGLISH_INDEX

_COMMONEST_WORDS = 3000
_RAREST_LETTER = 1e-4
_BEST_WORDS = 5
_alphabets: WeakKeyDictionary[Index, Alphabet] = WeakKeyDictionary()


def alphabet_of(index: Index) -> Alphabet:
    if index.path == ENGLISH_INDEX:
        return ENGLISH_ALPHABET
    if index not in _alphabets:
        _alphabets[index] = _counted(index)
    return _alphabets[index]


def _counted(index: Index) -> Alphabet:
    counts: Counter[str] = Counter()
    words, frequencies = index.vocabulary.words, index.frequencies
    for id_ in frequencies[FIRST_WORD:].argsort()[-_COMMONEST_WORDS:] + FIRST_WORD:
        for letter in filter(str.isalpha, index.language.lower(words[id_])):
            counts[letter] += frequencies[id_]
    least = _RAREST_LETTER * counts.total()
    return Alphabet(index.language.code, "".join(c for c, n in counts.most_common() if n > least))


def next_letters(
    key: str, letters: str, leading: IndexPrediction, blend: Blend
) -> dict[str, float]:
    """The probability of each letter after a folded prefix."""
    vocabulary = leading.index.vocabulary
    spans = {letter: slice(*vocabulary.starting(key + fold(letter))) for letter in letters}
    masses = {letter: float(leading.probabilities[span].sum()) for letter, span in spans.items()}
    for _, (word, probability) in zip(range(_BEST_WORDS), blend.ranked(key), strict=False):
        if (
            letter := fold(word)[len(key) : len(key) + 1]
        ) in masses:  # the person's own, or Boost's
            masses[letter] += max(probability - leading.probability(word), 0)
    total = sum(masses.values())
    return {letter: mass / total for letter, mass in masses.items()} if total else {}
