"""Which candidates get the buttons. This is the one place that filters, orders and chooses."""

from collections.abc import Callable
from itertools import islice

from fewkeys.profile.personal import Profile
from fewkeys.spelling.lexicon import Lexicon
from fewkeys.suggest.candidates import SHORTEST_TYPO, Candidate, Candidates
from fewkeys.suggest.offensive import is_offensive, is_offensive_phrase
from fewkeys.text.document import Document
from fewkeys.text.folding import fold, spelling

_SHORTEST_WHOLE_WORD = 4  # fewer letters are often a word by chance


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

    def is_unwanted(self, word: str) -> bool:
        return self._profile.blocks(word) or (self._is_filtered and is_offensive(word))

    def is_known(self, word: str) -> bool:
        return self._lexicon.knows(word) or self._profile.keeps(word)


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
    """The slots go to the best-scoring words. Only the last can be claimed by anything else."""

    def __init__(self, candidates: Candidates, filter_: CandidateFilter) -> None:
        self._candidates, self._filter = candidates, filter_
        self._cursor, self._typed = candidates.cursor, spelling(candidates.cursor.typed)

    def choose(self, count: int, *, phrases: bool) -> list[Candidate]:
        best = self._best_words(count)
        claim = self._typed_in_full(best, count)
        if not claim and phrases and len(best) == count > 1:
            offers = self._candidates.phrases(best)
            claim = max((each for each in offers if self._filter.admits(each.text)), default=None)
        best += self._fallbacks(best, count - len(best))
        return [*best[: count - 1], claim] if claim else best

    def _best_words(self, count: int) -> list[Candidate]:
        top, candidates, typed = TopK(count, self._filter.admits), self._candidates, self._typed
        for each in candidates.completions(top.floor):
            word = each.text
            if len(word) == len(typed) and typed in (word, word.capitalize(), word.upper()):
                each = each._replace(score=each.score * candidates.parameters.typed_in_full)
            top.offer(each)
        for each in candidates.corrections(top.floor):
            top.offer(each)
        # Corrections get a unigram bonus. A completion that would win with it too ranks first.
        if bar := next((each.score for each in top.best if each.kind == "correction"), 0.0):
            top.best.sort(
                key=lambda c: c.kind != "word" or candidates.with_unigram_bonus(c.text) <= bar
            )
        return top.best

    def _typed_in_full(self, best: list[Candidate], count: int) -> Candidate | None:
        """The claim of what was typed, as a whole word, on the last slot.

        A known word yields to no phrase, nor to a correction, or it would seem misspelt. An unknown
        one yields to any correction that is likelier than a new word.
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
        return new if not self._cursor.rest and (not last or last.score < new.score) else None

    def _fallbacks(self, best: list[Candidate], count: int) -> list[Candidate]:
        if not count:
            return []
        taken = {self._typed.lower(), *(each.text.lower() for each in best)}

        def is_new(candidate: Candidate) -> bool:
            was_taken = candidate.text.lower() in taken
            taken.add(candidate.text.lower())
            return not was_taken and self._filter.admits(candidate.text)

        return list(islice(filter(is_new, self._candidates.fallbacks()), count))
