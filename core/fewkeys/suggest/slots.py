"""The contest for the few places on offer."""

from collections.abc import Callable
from typing import NamedTuple

from fewkeys.text.edits import Kind


class Candidate(NamedTuple):
    score: float
    text: str
    kind: Kind


class TopK:
    """The best candidates so far, best first, of which no two differ only by case."""

    def __init__(self, count: int, admits: Callable[[str], bool]) -> None:
        self.best: list[Candidate] = []
        self.floor = 0.0
        """The score to beat."""
        self.count = count
        self._admits = admits

    def offer(self, score: float, text: str, kind: Kind) -> None:
        if score > self.floor and self._admits(text):
            self.seat(Candidate(score, text, kind))

    def seat(self, candidate: Candidate) -> None:
        """Enter one that has been admitted."""
        lower = candidate.text.lower()
        for rival in self.best:
            if rival.text.lower() == lower:
                if rival.score >= candidate.score:
                    return
                self.best.remove(rival)
                break
        self.best.append(candidate)
        self.best.sort(reverse=True)
        if len(self.best) >= self.count:
            del self.best[self.count :]
            self.floor = self.best[-1].score
