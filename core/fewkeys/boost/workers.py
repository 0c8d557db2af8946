"""The two ways to run the model: while the caller waits, or on a thread of its own."""

import atexit
import ctypes
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from fewkeys.boost import store
from fewkeys.boost.network import Network
from fewkeys.boost.scorer import Request, Scorer, TokenProbabilities
from fewkeys.boost.weights import Weights
from fewkeys.boost.word_probabilities import WordTokens
from fewkeys.errors import FewkeysError
from fewkeys.index.vocabulary import Vocabulary


class Model:
    def __init__(self, vocabulary: Vocabulary) -> None:
        store.require_runtime()
        store.require_memory()
        weights = Weights()
        tokenizer, network = weights.tokenizer(), Network(weights)
        del weights  # unmapped before more is built, to lower the peak of memory
        self.scorer = Scorer(network, tokenizer)
        self.word_tokens = {gap: WordTokens(vocabulary, tokenizer, gap) for gap in (" ", "")}
        return_memory()


def return_memory() -> None:
    """glibc keeps what the runtime frees, hundreds of megabytes, until it is asked for it."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


@contextmanager
def explaining_failure() -> Iterator[None]:
    """The runtime's exceptions share no base class, and name a lack of memory only in words."""
    try:
        yield
    except FewkeysError:
        raise
    except Exception as error:
        if isinstance(error, MemoryError) or "alloc" in str(error):
            raise store.TooLittleMemoryError from error
        cause = " ".join(str(error).split())
        raise FewkeysError(f"Boost cannot run on this computer ({cause}): leave it off") from error


class Foreground:
    """Always has an answer, or raises FewkeysError. It does no work on a guess."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.problems: list[str] = []
        with explaining_failure():
            self.model: Model | None = Model(vocabulary)

    def next_token(self, text: str) -> TokenProbabilities | None:
        if not self.model:
            return None
        with explaining_failure():
            while self.model.scorer.step(Request(text)):
                pass
        return self.model.scorer.results[text]

    def expect(self, text: str, on_ready: Callable[[], None]) -> bool:
        return True

    def plan(self, requests: Sequence[Request]) -> None:
        with explaining_failure():
            for request in requests:
                if request.is_prefill and self.model:
                    self.model.scorer.step(request)

    def close(self) -> None:
        self.model = None


class Background:
    """Never makes its caller wait. A failure ends its work, and is left in `problems`."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.problems: list[str] = []
        self.model: Model | None = None
        self._change = threading.Condition()
        self._requests: list[Request] = [Request("")]  # the primer
        self._asked: list[Request] = []
        self._expected: dict[str, Callable[[], None]] = {}
        self._is_closed = False
        self._thread = threading.Thread(target=self._run, args=[vocabulary], daemon=True)
        self._thread.start()
        atexit.register(self.close)

    def next_token(self, text: str) -> TokenProbabilities | None:
        """The answer if it is there. Either way the text comes first in the next plan."""
        self._asked.append(Request(text))
        return model.scorer.results.get(text) if (model := self.model) else None

    def expect(self, text: str, on_ready: Callable[[], None]) -> bool:
        """True if there is nothing to wait for. If not, drop all else for this text."""
        with self._change:
            self._expected = {}
            if not self.model or text in self.model.scorer.results:
                return True
            self._requests, self._expected = [Request(text)], {text: on_ready}
            self._change.notify()
            return False

    def plan(self, requests: Sequence[Request]) -> None:
        """Work on these, in order, in place of all earlier requests."""
        with self._change:
            self._requests, self._asked = [*self._asked, *requests], []
            self._change.notify()

    def close(self) -> None:
        """Waits for the current pass or loading: Python must not exit while the runtime works."""
        with self._change:
            self._is_closed, self._expected = True, {}
            self._change.notify()
        self._thread.join()
        atexit.unregister(self.close)

    def _run(self, vocabulary: Vocabulary) -> None:
        try:
            with explaining_failure():
                model = self.model = Model(vocabulary)
                while request := self._next_request():
                    if not model.scorer.step(request):
                        self._finish(request)
        except FewkeysError as error:
            self.problems.append(str(error))
        finally:
            with self._change:
                self.model = None
                waiting = list(self._expected.values())
            for on_ready in waiting:
                on_ready()

    def _next_request(self) -> Request | None:
        with self._change:
            self._change.wait_for(lambda: self._requests or self._is_closed)
            return None if self._is_closed else self._requests[0]

    def _finish(self, request: Request) -> None:
        with self._change:
            self._requests = [other for other in self._requests if other != request]
            on_ready = self._expected.pop(request.text, None)
        if on_ready:
            on_ready()
