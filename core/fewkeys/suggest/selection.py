"""Which candidates get the buttons. This is the one place that filters, orders and chooses."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import islice

from fewkeys.spelling.varieties import Variants, Variety
from fewkeys.suggest import tact
from fewkeys.suggest.candidates import SHORTEST_TYPO, Candidate, Candidates
from fewkeys.suggest.filtering import CandidateFilter
from fewkeys.suggest.phrases import phrases
from fewkeys.text.folding import fold, spelling

_FURTHER_WORD = re.compile(r"(?<= )[a-z]+\b")
_MORE_RESCORED = 2  # than there are slots
_SHORTEST_WHOLE_WORD = 4  # fewer letters are often a word by chance
_ENOUGH_CORRECTIONS = 3  # with so many that are plausible, a word is not offered as typed
_SHOWING_A_VARIETY, _OTHER_VARIETY = 3, 0.1  # letters; a factor for a spelling before that
_RIGHT_AS_TYPED = 0.25  # the odds of a word against the name that is spelt alike


class TopK:
    """The best candidates so far, best first, of which no two have the same identity."""

    def __init__(self, count: int) -> None:
        self.best: list[Candidate] = []
        self.floor = 0.0
        """The score to beat."""
        self._count = count
        self._by_identity: dict[str, Candidate] = {}

    def add(self, candidate: Candidate, identity: str) -> None:
        if self._by_identity.setdefault(identity, candidate) <= candidate:
            self._by_identity[identity] = candidate
            self.best = sorted(self._by_identity.values(), reverse=True)[: self._count]
            self.floor = self.best[-1].score if len(self.best) == self._count else 0.0


class Selection:
    """The slots go to the best-scoring words. Anything else can only take the last one's place."""

    def __init__(
        self,
        candidates: Candidates,
        filter_: CandidateFilter,
        variants: Variants,
        variety: Callable[[], Variety],
    ) -> None:
        self._candidates, self._filter = candidates, filter_
        self._variants, self._find_variety = variants, variety
        self._cursor, self._typed = candidates.cursor, spelling(candidates.cursor.typed)

    @cached_property
    def _variety(self) -> Variety:
        return self._find_variety()

    def choose(
        self, count: int, *, with_phrases: bool, sentence: Candidate | None = None
    ) -> list[Candidate]:
        """`sentence` is the rest of one that the person is likely to be writing again."""
        best = self._rescored_words(count)
        claim = sentence if sentence and count > 1 and self._is_fit(sentence.text) else None
        claim = claim or self._typed_in_full(best, count)
        if not claim and with_phrases and len(best) == count > 1:
            claim = self._phrase(best)
        if claim:
            best[count - 1 :] = [claim]
            if claim.kind == "as typed" and not self._filter.is_typed_wrong():
                # A new name goes before far-fetched corrections, or Tab would replace it.
                best.sort(key=lambda each: each.kind == "correction" and each.score < claim.score)
        filling = self._fallbacks(best, count - len(best))
        return [*best[:-1], *filling, claim] if claim and claim.kind == "phrase" else best + filling

    def _rescored_words(self, count: int) -> list[Candidate]:
        """Boost scores the leading candidates as whole words, and knows which case they take."""
        if not (neural := self._candidates.predictions.neural):
            return self._best_words(count)
        leading = self._best_words(count + _MORE_RESCORED)
        neural.rescore([(text, score) for score, text, _ in leading if " " not in text], count)
        best = self._best_words(count)
        if self._cursor.typed or self._cursor.opens_sentence:
            return best
        return [each._replace(text=neural.in_likelier_case(each.text)) for each in best]

    def _best_words(self, count: int) -> list[Candidate]:
        top = TopK(count)
        self._admit(self._candidates.completions(top), top)
        fitting = top.best
        if len(self._cursor.key) < SHORTEST_TYPO:
            return fitting
        self._admit(self._candidates.corrections(top), top)
        rival = next((each for each in top.best if each.kind == "correction"), None)
        if not (rival and fitting):
            return top.best
        if not self._candidates.possessor:  # only the best may take a correction's slot
            fitting = [fitting[0], *(each for each in fitting[1:] if each in top.best)]
        first = [each for each in fitting if self._goes_before(each, rival, each is fitting[0])]
        taken = {self._identity(each.text) for each in first}
        return [*first, *(c for c in top.best if self._identity(c.text) not in taken)][:count]

    def _admit(self, candidates: Iterable[Candidate], top: TopK) -> None:
        typed, filter_, elision = self._typed, self._filter, self._candidates.elision
        for each in candidates:
            is_ordinary = filter_.is_ordinary(each.text)
            if not is_ordinary and each.text.lower() in self._variants.spellings:
                each = self._in_variety(each)
            score, word, kind = each
            if len(word) == len(typed) and self._is_typed(word):
                score *= self._candidates.parameters.typed_in_full
            if score <= top.floor or (elision and not fold(word).startswith(elision)):
                continue
            if is_ordinary:
                top.add(each if score == each.score else Candidate(score, word, kind), word.lower())
                continue
            if filter_.holds_back(word, is_correction=kind == "correction"):
                score *= self._candidates.own_share(word)
            if score > top.floor and filter_.admits(word):
                top.add(Candidate(score, word, kind), self._identity(word))

    def _is_typed(self, word: str) -> bool:
        """In full. So is `Mark` for `mark`, which is a word too, but not `Monday` for `monday`."""
        typed = self._typed
        if typed in (word, word.capitalize(), word.upper()):
            return True
        return typed == word.lower() and self._candidates.odds(typed, word) > _RIGHT_AS_TYPED

    def _goes_before(self, completion: Candidate, correction: Candidate, is_best: bool) -> bool:
        """A completion is judged with the corrections' unigram bonus. The best has a head start."""
        candidates = self._candidates
        if completion.score >= correction.score or candidates.possessor:  # keep a typed apostrophe
            return True
        letters = fold(correction.text).replace("'", "").replace(" ", "")
        has_head_start = is_best and not letters.startswith(self._cursor.key)  # unlike I'm for im
        has_head_start = has_head_start and candidates.is_common(completion.text)
        margin = candidates.parameters.typo_margin if has_head_start else 1.0
        return candidates.with_unigram_bonus(completion.text) * margin > correction.score

    def _in_variety(self, candidate: Candidate) -> Candidate:
        """A word's two spellings count as one, which is spelt as typed or else as preferred."""
        score, word, kind = candidate
        key, twin = self._cursor.key, self._variants.twin(word.lower(), self._variety)
        if twin and kind == "correction" and twin.startswith(key):
            return Candidate(0.0, word, kind)
        if not twin or not word.islower():  # a name keeps its spelling
            return candidate
        preferred = self._variants.in_variety(word, self._variety)
        if kind == "correction":  # "appologise" was meant to end as it does
            fits = key[-2:] in preferred or key[-2:] not in word
        else:
            fits = preferred.startswith(key) and word != key
        is_shown = fits or word == preferred or len(key) >= _SHOWING_A_VARIETY  # not mo for mum
        score *= 1 + self._candidates.odds(twin, word) if is_shown else _OTHER_VARIETY
        return Candidate(score, preferred if fits else word, kind)

    def _identity(self, text: str) -> str:
        lower = text.lower()
        has_two = lower in self._variants.spellings
        return self._variants.in_variety(lower, self._variety) if has_two else lower

    def _typed_in_full(self, best: list[Candidate], count: int) -> Candidate | None:
        """The claim of what was typed, as a whole word, on the last slot.

        A known word yields to no phrase, nor to a correction, or it would seem misspelt. An unknown
        one yields to a completion, and to a correction that is likelier than a new word.
        """
        cursor, last = self._cursor, best[-1] if len(best) == count else None
        if last and last.kind == "word":
            return last if fold(last.text) == cursor.key else None
        if len(cursor.key) < SHORTEST_TYPO or not cursor.is_prose:
            return None
        word = self._typed.lower()
        if self._filter.is_unwanted(word) or any(each.text.lower() == word for each in best):
            return None
        if self._filter.is_known(self._typed):
            is_due = count > 1 and len(word) >= _SHORTEST_WHOLE_WORD
            known = self._candidates.as_known() if is_due else None
            return known if known and self._filter.admits(known.text) else None
        new = self._candidates.as_typed()
        plausible = [each.kind for each in best if each.kind == "word" or each.score >= new.score]
        is_due = len(plausible) < count and plausible.count("correction") < _ENOUGH_CORRECTIONS
        return new if is_due and not cursor.rest and word[-1].isalpha() else None

    def _phrase(self, best: list[Candidate]) -> Candidate | None:
        candidates, found = self._candidates, None
        for each in phrases(best, self._cursor, candidates.predictions, candidates.parameters):
            if self._is_fit(each.text):
                found = each
        if not found:
            return None
        return found._replace(text=_FURTHER_WORD.sub(lambda m: self._identity(m[0]), found.text))

    def _is_fit(self, phrase: str) -> bool:
        return self._filter.admits(phrase) and not self._filter.holds_back(phrase)

    def _fallbacks(self, best: list[Candidate], count: int) -> list[Candidate]:
        if not count:
            return []
        taken = {self._identity(text) for text in [self._typed, *(each.text for each in best)]}

        def is_new(candidate: Candidate) -> bool:
            word, was_taken = candidate.text, self._identity(candidate.text) in taken
            taken.add(self._identity(word))
            is_tactless = tact.is_held_back(word, self._cursor.history, 0)
            is_fit = fold(word).startswith(self._candidates.elision) and not is_tactless
            return is_fit and not was_taken and self._filter.admits(word)

        return list(islice(filter(is_new, self._candidates.fallbacks()), count))
