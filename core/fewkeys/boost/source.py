"""Boost as a source of suggestions. Importing this is cheap: the runtime loads with the model."""

from collections.abc import Callable

from fewkeys.boost import prompts
from fewkeys.boost.model import return_memory
from fewkeys.boost.prediction import NeuralPrediction
from fewkeys.boost.reader import Wish
from fewkeys.boost.word_start import WordStart
from fewkeys.boost.workers import Background, Foreground
from fewkeys.index.model import Index
from fewkeys.text.folding import fold, spelling
from fewkeys.text.sources import Context, Prediction

_GUESSES = 4


class Booster:
    def __init__(self, english: Index, *, wait: bool) -> None:
        """With `wait`, load now, raising FewkeysError; else load and answer in the background."""
        self._english = english
        self._worker = (Foreground if wait else Background)(english.vocabulary)

    def word_start(self, context: Context, last: WordStart | None) -> WordStart | None:
        """None until the model has loaded. `last` is used again if it is for the same place."""
        if not (model := self._worker.model):
            return None
        if last and last.context == context and last.ask == self._worker.outlook:
            return last
        return WordStart(context, self._english, model, self._worker.outlook)

    def predict(self, start: WordStart, others: Prediction, typed: str) -> NeuralPrediction | None:
        """None while it has no answer. `others` is the blend of every other source."""
        key = fold(spelling(typed))
        forecast = start.forecast(key)
        return NeuralPrediction(start, forecast, others, key) if forecast else None

    def prepare(self, lead: str, on_ready: Callable[[], None]) -> bool:
        """True if there is nothing to wait for. Otherwise another thread calls `on_ready`."""
        return self._worker.expect(prompts.stem(lead)[0], on_ready)

    def anticipate(self, start: WordStart, typed: str, prediction: NeuralPrediction | None) -> None:
        """After `predict`: start on what may follow the word being typed, and drop older work."""
        stems = [start.followed_by(typed)] if typed else []
        if prediction:
            stems += prediction.next_stems(_GUESSES, fold(spelling(typed)))
        wishes = [Wish(stem) for stem in stems]
        if stretch := prompts.next_stretch(start.context.lead):
            wishes.append(Wish(stretch, is_rehearsal=True))
        self._worker.plan(wishes)

    def take_problems(self) -> list[str]:
        problems = self._worker.problems
        return [problems.pop(0) for _ in range(len(problems))]

    def close(self) -> None:
        """Stop working and free the model's memory."""
        self._worker.close()
        return_memory()
