"""Boost as a source of suggestions. Importing this is cheap: the runtime loads with the model."""

from collections.abc import Callable

from fewkeys.boost import prompts
from fewkeys.boost.prediction import NeuralPrediction, WordStart
from fewkeys.boost.scorer import Request
from fewkeys.boost.workers import Background, Foreground, return_memory
from fewkeys.index.model import Index
from fewkeys.parameters import Parameters
from fewkeys.text.cursor import Cursor

_GUESSES = 4  # likely words, after each of which the model reads on while the person types


class Booster:
    def __init__(self, english: Index, parameters: Parameters, *, wait: bool) -> None:
        """With `wait`, load now, raising FewkeysError; else load and answer in the background."""
        self._english, self._parameters = english, parameters
        self._worker = (Foreground if wait else Background)(english.vocabulary)

    def word_start(
        self, lead: str, history: tuple[str, ...], last: WordStart | None
    ) -> WordStart | None:
        """None until the model has loaded. `last` is used again if it is for the same place."""
        model, ask = self._worker.model, self._worker.next_token
        if not model:
            return None
        if last and (last.lead, last.history, last.ask) == (lead, history, ask):
            return last
        return WordStart(lead, history, self._english, model, self._parameters, ask)

    def prepare(self, lead: str, on_ready: Callable[[], None]) -> bool:
        """True if there is nothing to wait for. Otherwise another thread calls `on_ready`."""
        return self._worker.expect(prompts.prompt(lead)[0], on_ready)

    def anticipate(
        self, start: WordStart, cursor: Cursor, prediction: NeuralPrediction | None
    ) -> None:
        """Start on what may follow the word being typed, and drop older work."""
        texts = [start.followed_by(cursor.typed)] if cursor.typed else []
        if prediction:
            texts += prediction.next_prompts(_GUESSES, cursor.key)
        requests = [Request(prompt) for prompt in texts]
        if stretch := prompts.next_stretch(start.lead):
            requests.append(Request(stretch, is_prefill=True))
        self._worker.plan(requests)

    def take_problems(self) -> list[str]:
        problems = self._worker.problems
        return [problems.pop(0) for _ in range(len(problems))]

    def close(self) -> None:
        """Stop working and free the model's memory."""
        self._worker.close()
        return_memory()
