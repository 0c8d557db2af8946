"""Which candidates get the buttons. This is the one place that filters, orders and chooses."""

from collections.abc import Callable
from itertools import islice

from fewkeys.profile.personal import Profile
from fewkeys.spelling.lexicon import Lexicon
from fewkeys.suggest.candidates import SHORTEST_TYPO, Candidate, Candidates
from fewkeys.suggest.offensive import is_offensive, is_offensive_phrase
from fewkeys.text.cursor import Cursor
from fewkeys.text.document import Document
from fewkeys.text.folding import fold, spelling, without_possessive

_SHORTEST_WHOLE_WORD = 4  # fewer letters are often a word by chance
_ENOUGH_CORRECTIONS = 3  # with so many that are plausible, a word is not offered as typed


class CandidateFilter:
    """Keeps out offensive, blocked and private words and misspellings, whatever their source."""

    def __init__(
        self, profile: Profile, lexicon: Lexicon, document: Document, allow_offensive: bool
    ) -> None:
        self._profile, self._lexicon, self._document = profile, lexicon, document
        self._is_filtered = not allow_offensive

    def admits(self, text: str) -> bool:
        if " " in text:
            words = text.split()
            is_unwanted = self._is_filtered and is_offensive_phrase(words)
            return not is_unwanted and all(map(self.admits, words))
        if self.is_unwanted(text):
            return False
        if self.is_known(text):
            return True
        return not self._document.was_private(text) and not self._lexicon.is_misspelling(text)

    def is_misspelling(self, cursor: Cursor) -> bool:
        word = self._lexicon.usual(spelling(cursor.typed), cursor.opens_sentence)
        return self._lexicon.is_misspelling(word)

    def is_unwanted(self, word: str) -> bool:
        return self._profile.blocks(word) or (self._is_filtered and is_offensive(word))

    def is_known(self, word: str) -> bool:
        """Or whether it is the possessive of such a word."""
        if self._lexicon.knows(word) or self._profile.keeps(word):
            return True
        return (stem := without_possessive(word)) != word and self.is_known(stem)


class TopK:
    """The best candidates so far, best first, of which no two differ only by case."""

    def __init__(self, count: int, admits: Callable[[str], bool]) -> None:
        self.best: list[Candidate] = []
        self._count, self._admits, self._floor = count, admits, 0.0

    def floor(self) -> float:
        """The score to beat."""
        return self._floor

    def offer(self, candidate: Candidate) -> None:
        if candidate.score <= self._floor or not self._admits(candidate.text):
            return
        best, lower = self.best, candidate.text.lower()
        for rival in best:
            if rival.text.lower() == lower:
                if rival.score >= candidate.score:
                    return
                best.remove(rival)
                break
        best.append(candidate)
        best.sort(reverse=True)
        if len(best) >= self._count:
            del best[self._count :]
            self._floor = best[-1].score


class Selection:
    """The slots go to the best-scoring words. Anything else can only take the last one's place."""

    def __init__(self, candidates: Candidates, filter_: CandidateFilter) -> None:
        self._candidates, self._filter = candidates, filter_
        self._cursor, self._typed = candidates.cursor, spelling(candidates.cursor.typed)

    def choose(self, count: int, *, phrases: bool) -> list[Candidate]:
        best = self._best_words(count)
        claim = self._typed_in_full(best, count)
        if not claim and phrases and len(best) == count > 1:
            offers = self._candidates.phrases(best)
            claim = max((each for each in offers if self._filter.admits(each.text)), default=None)
        if claim:
            best[count - 1 :] = [claim]
            if claim.kind == "as typed" and not self._filter.is_misspelling(self._cursor):
                # A new name goes before far-fetched corrections, or Tab would replace it.
                best.sort(key=lambda each: each.kind == "correction" and each.score < claim.score)
        return best + self._fallbacks(best, count - len(best))

    def _best_words(self, count: int) -> list[Candidate]:
        top, candidates, typed = TopK(count, self._filter.admits), self._candidates, self._typed
        for each in candidates.completions(top.floor):
            word = each.text
            if len(word) == len(typed) and typed in (word, word.capitalize(), word.upper()):
                each = each._replace(score=each.score * candidates.parameters.typed_in_full)
            top.offer(each)
        possessives = top.best.copy() if candidates.possessor else []
        for each in candidates.corrections(top.floor):
            top.offer(each)
        if possessives:  # a typed apostrophe is not lightly dropped
            taken = {each.text.lower() for each in possessives}
            return [*possessives, *(c for c in top.best if c.text.lower() not in taken)][:count]
        # Corrections get a unigram bonus. A completion that would win with it too ranks first.
        if bar := next((each.score for each in top.best if each.kind == "correction"), 0.0):
            top.best.sort(
                key=lambda c: c.kind != "word" or candidates.with_unigram_bonus(c.text) <= bar
            )
        return top.best

    def _typed_in_full(self, best: list[Candidate], count: int) -> Candidate | None:
        """The claim of what was typed, as a whole word, on the last slot.

        A known word yields to no phrase, nor to a correction, or it would seem misspelt. An unknown
        one yields to a completion, and to a correction that is likelier than a new word.
        """
        key, last = self._cursor.key, best[-1] if len(best) == count else None
        if last and last.kind == "word":
            return last if fold(last.text) == key else None
        if len(key) < SHORTEST_TYPO or self._filter.is_unwanted(word := self._typed.lower()):
            return None
        if any(each.text.lower() == word for each in best):
            return None
        if self._filter.is_known(self._typed):
            is_due = count > 1 and len(key) >= _SHORTEST_WHOLE_WORD
            is_due = is_due and self._candidates.is_predicted(word)
            return Candidate(0.0, word, "word") if is_due else None
        new = self._candidates.as_typed()
        plausible = sum(each.kind == "word" or each.score >= new.score for each in best)
        corrections = sum(each.kind == "correction" and each.score >= new.score for each in best)
        is_due = plausible < count and corrections < _ENOUGH_CORRECTIONS
        return new if is_due and not self._cursor.rest and key[-1] != "'" else None

    def _fallbacks(self, best: list[Candidate], count: int) -> list[Candidate]:
        if not count:
            return []
        taken = {self._typed.lower(), *(each.text.lower() for each in best)}

        def is_new(candidate: Candidate) -> bool:
            was_taken = candidate.text.lower() in taken
            taken.add(candidate.text.lower())
            return not was_taken and self._filter.admits(candidate.text)

        return list(islice(filter(is_new, self._candidates.fallbacks()), count))
