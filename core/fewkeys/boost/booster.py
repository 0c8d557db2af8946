"""Boost, as the engine sees it. Importing this is cheap: the runtime loads with the model."""

from collections.abc import Callable, Sequence

from fewkeys.boost import prompts
from fewkeys.boost.context import Context
from fewkeys.boost.prediction import NeuralPrediction, WordStart
from fewkeys.boost.scorer import Request
from fewkeys.boost.workers import Background, Foreground, Model
from fewkeys.index.model import Index
from fewkeys.parameters import Parameters
from fewkeys.prediction import Prediction
from fewkeys.text.cursor import Cursor


class Booster:
    def __init__(self, english: Index, parameters: Parameters, *, wait: bool) -> None:
        """With `wait`, load now, raising FewkeysError; else load and answer in the background."""
        self._english, self._parameters = english, parameters
        self._worker = (Foreground if wait else Background)(english.vocabulary)

    @property
    def is_ready(self) -> bool:
        return self._worker.model is not None

    def predict(
        self, lead: str, cursor: Cursor, others: Prediction, cache: dict[object, WordStart]
    ) -> NeuralPrediction | None:
        """None while the model has no answer. `others` is the blend of every other source.

        `cache` holds the work that the letters of one word share.
        """
        if not (model := self._worker.model):
            return None
        place = lead, cursor.history, self._worker
        if place not in cache:
            cache.clear()
            if not (start := self._word_start(model, lead, cursor)):
                return None
            cache[place] = start
            if stretch := prompts.next_stretch(lead):
                self._worker.prefill(Request(model.tokens(stretch), is_prefill=True))
        return NeuralPrediction(cache[place], others, cursor.key)

    def log_probabilities(self, before: str, texts: Sequence[str]) -> list[float] | None:
        """Of each of some ways for a sentence to go on.

        None means to ask again later, and an empty list that Boost has stopped.
        """
        if not (model := self._worker.model):
            return []
        return self._worker.compute(
            (before, *texts), lambda: model.log_probabilities(before, texts)
        )

    def finish_asking(self, on_answer: Callable[[], None] | None) -> bool:
        """Have the model work on what has been asked in vain since the last call, and on no more.

        Returns whether there is any such thing. Another thread then calls `on_answer`.
        """
        return self._worker.finish_asking(on_answer)

    def take_problem(self) -> str | None:
        return self._worker.problems.pop() if self._worker.problems else None

    def close(self) -> None:
        """Stop working and free the model's memory, without waiting for either."""
        self._worker.close()

    def _word_start(self, model: Model, lead: str, cursor: Cursor) -> WordStart | None:
        prompt, worker = prompts.prompt(lead), self._worker
        context = Context(model.tokens(prompt[0]), model.word_tokens, worker.result, worker.ask)
        if not context.read() or (next_token := context.after()) is None:
            return None
        ngrams = self._english.distribution(self._english.encode(cursor.history))
        return WordStart(
            context, prompt, next_token, ngrams, cursor.opens_sentence, self._parameters
        )
