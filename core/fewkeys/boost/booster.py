"""Boost as a source of suggestions. Importing this is cheap: the runtime loads with the model."""

from collections.abc import Callable

from fewkeys.boost import prompts
from fewkeys.boost.prediction import NeuralPrediction, WordStart
from fewkeys.boost.scorer import Request
from fewkeys.boost.workers import Background, Foreground, return_memory
from fewkeys.index.model import Index
from fewkeys.prediction import Context, Prediction
from fewkeys.text.folding import fold, spelling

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
        if last and last.context == context and last.ask == self._worker.next_token:
            return last
        return WordStart(context, self._english, model, self._worker.next_token)

    def predict(self, start: WordStart, others: Prediction, typed: str) -> NeuralPrediction | None:
        """None while it has no answer. `others` is the blend of every other source."""
        key = fold(spelling(typed))
        by_word = start.by_word(key)
        return NeuralPrediction(start, by_word, others, key) if by_word else None

    def prepare(self, lead: str, on_ready: Callable[[], None]) -> bool:
        """True if there is nothing to wait for. Otherwise another thread calls `on_ready`."""
        return self._worker.expect(prompts.prompt(lead)[0], on_ready)

    def anticipate(self, start: WordStart, typed: str, prediction: NeuralPrediction | None) -> None:
        """After `predict`: start on what may follow the word being typed, and drop older work."""
        texts = [start.followed_by(typed)] if typed else []
        if prediction:
            texts += prediction.next_prompts(_GUESSES, fold(spelling(typed)))
        requests = [Request(prompt) for prompt in texts]
        if stretch := prompts.next_stretch(start.context.lead):
            requests.append(Request(stretch, is_prefill=True))
        self._worker.plan(requests)

    def take_problems(self) -> list[str]:
        problems = self._worker.problems
        return [problems.pop(0) for _ in range(len(problems))]

    def close(self) -> None:
        """Stop working and free the model's memory."""
        self._worker.close()
        return_memory()
