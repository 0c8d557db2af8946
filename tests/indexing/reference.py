"""Interpolated modified Kneser-Ney as the papers give it: slow, plain, and with no numpy."""

import random
from collections import Counter
from functools import cache

from fewkeys.text.tokens import END, START


def random_sentences(seed, count, words=40):
    """Sentences with a skewed vocabulary and some habits, so that n-grams repeat."""
    rng = random.Random(seed)
    vocabulary = [first + second for first in "bdfgklmnprst" for second in "aeiou"][:words]
    weights = [1 / rank for rank in range(1, words + 1)]
    habits = {word: rng.choices(vocabulary, weights, k=3) for word in vocabulary}
    sentences = []
    for _ in range(count):
        sentence = rng.choices(vocabulary, weights)
        while rng.random() < 0.85:
            by_habit = rng.random() < 0.5
            sentence += rng.choices(*[habits[sentence[-1]]] if by_habit else [vocabulary, weights])
        sentences.append(sentence)
    return sentences


def as_text(sentences):
    return "".join(" ".join(sentence) + "\n" for sentence in sentences)


def raw_counts(sentences, order):
    """Every n-gram up to an order, except `START` by itself."""
    counts = Counter()
    for sentence in sentences:
        tokens = (START, *sentence, END)
        for stop in range(2, len(tokens) + 1):
            counts.update(tokens[start:stop] for start in range(max(0, stop - order), stop))
    return counts


class KneserNey:
    def __init__(self, sentences, order, vocabulary):
        self.order = order
        self.vocabulary = [word for word in vocabulary if word != START]
        raw = raw_counts(sentences, order)
        words_before = Counter(ngram[1:] for ngram in raw)
        self.counts = {
            ngram: count if len(ngram) == order or ngram[0] == START else words_before[ngram]
            for ngram, count in raw.items()
        }
        self.discounts = {length: self._discounts(length) for length in range(1, order + 1)}
        self._after = cache(self._after)

    def _discounts(self, length):
        n = Counter(count for ngram, count in self.counts.items() if len(ngram) == length)
        if n[1] and n[2] and n[3]:
            y = n[1] / (n[1] + 2 * n[2])
            found = [k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3)]
            if all(0 < discount < k for k, discount in enumerate(found, 1)):
                return [0, *found]
        return [0, 0.5, 1, 1.5]

    def distribution(self, history):
        return self._after(tuple(history[1 - self.order :]))

    def _after(self, context):
        uniform = dict.fromkeys(self.vocabulary, 1 / len(self.vocabulary))
        below = self._after(context[1:]) if context else uniform
        counts = {word: self.counts.get((*context, word), 0) for word in self.vocabulary}
        total = sum(counts.values())
        if not total:
            return below
        taken = {word: self.discounts[len(context) + 1][min(c, 3)] for word, c in counts.items()}
        spare = sum(taken.values())
        return {w: (counts[w] - taken[w] + spare * below[w]) / total for w in self.vocabulary}
