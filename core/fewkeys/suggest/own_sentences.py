"""The rest of a sentence that the person has written before.

By Bayes' rule: the sentence has its share of all their sentences as its prior, and the rival is
that the same beginning has come by chance, with the probability that the blend gives it.
"""

from math import prod

from fewkeys.profile.personal import Profile
from fewkeys.profile.sentences import LONGEST, WORDS
from fewkeys.suggest.candidates import Candidate
from fewkeys.suggest.sources import Sources
from fewkeys.text.cursor import HISTORY
from fewkeys.text.folding import fold
from fewkeys.text.tokens import END, START, is_word, tokens

_FEWEST_LEFT = 2  # words
_FEWEST_SENTENCES, _MOST_SENTENCES = 30, 4000  # counted for the prior, as old uses fade


def own_sentence(sources: Sources, profile: Profile, letters: float) -> Candidate | None:
    """Its score is its probability. `letters` is that of the letters typed of the present word."""
    data, cursor = profile.data, sources.cursor
    before = [END, *tokens(sources.lead[-LONGEST:].rpartition("\n")[2], cursor.language)]
    written = [each for each in before[len(before) - before[::-1].index(END) :] if is_word(each)]
    found = list(data.sentences.starting(" ".join([*map(fold, written), cursor.key])))
    if not found:
        return None
    weights = [each.weight(data.words.clock) for each in found]
    text = found[weights.index(max(weights))].text
    left = list(WORDS().finditer(text))[len(written) :]
    if len(left) < _FEWEST_LEFT:
        return None
    histories = [(START, *written[:at])[-HISTORY:] for at in range(len(written))]
    by_chance = letters * prod(
        sources.blend_after(history, profile).probability(sources.usual(word, history))
        for history, word in zip(histories, written, strict=True)
    )
    starts = data.contexts.get(START)
    total = min(max(starts.uses if starts else 0, _FEWEST_SENTENCES), _MOST_SENTENCES)
    rest = text[left[0].start() :]
    if not written:  # the capital is the presenter's to give
        rest = sources.usual(left[0][0], (START,)) + text[left[0].end() :]
    return Candidate(max(weights) / (sum(weights) + total * by_chance), rest, "phrase")
