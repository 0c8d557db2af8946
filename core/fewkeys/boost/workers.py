"""The two ways to run the model: while the caller waits, or on a thread of its own."""

import atexit
import ctypes
import statistics
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fewkeys.boost import store
from fewkeys.boost.network import Network
from fewkeys.boost.prompts import PRIMER
from fewkeys.boost.scorer import LONGEST_TEXT, Request, Scorer, TokenProbabilities
from fewkeys.boost.tokenizer import END_OF_TEXT, Tokens
from fewkeys.boost.weights import Weights
from fewkeys.boost.word_tokens import WordTokens
from fewkeys.errors import FewkeysError
from fewkeys.index.vocabulary import Vocabulary

_PASSES_JUDGED = 60
_SLOWEST_PASS = 0.12  # seconds, in the median: by then the next key has usually come


class Model:
    def __init__(self, vocabulary: Vocabulary) -> None:
        store.require_runtime()
        store.require_memory()
        weights = Weights()
        self._tokenizer, network = weights.tokenizer(), Network(weights)
        del weights  # unmapped before more is built, to lower the peak of memory
        self.scorer = Scorer(network)
        self.word_tokens = WordTokens(vocabulary, self._tokenizer)
        self._primer = (END_OF_TEXT, *self._tokenizer.split(PRIMER))
        return_memory()

    def tokens(self, text: str) -> Tokens:
        """The primer's, and then as many of the text's last ones as fit."""
        tokens, room = self._tokenizer.split(text), LONGEST_TEXT - len(self._primer)
        while len(tokens) > room:  # figures and other scripts take a token or more a character
            tokens = tokens[room // 2 :]
        return self._primer + tokens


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


class _Worker:
    def __init__(self) -> None:
        self.problems: list[str] = []
        self.model: Model | None = None

    def result(self, text: Tokens) -> TokenProbabilities | None:
        return model.scorer.results.get(text) if (model := self.model) else None


class Foreground(_Worker):
    """Always has an answer, or raises FewkeysError."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        with explaining_failure():
            self.model = Model(vocabulary)

    def ask(self, request: Request) -> bool:
        with explaining_failure():
            while self.model and self.model.scorer.step(request):
                pass
        return self.model is not None

    def prefill(self, request: Request) -> None:
        with explaining_failure():
            if self.model:
                self.model.scorer.step(request)

    def finish_asking(self, on_answer: Callable[[], None] | None) -> bool:
        return False

    def close(self) -> None:
        self.model = None
        return_memory()


class Background(_Worker):
    """Never makes its caller wait. A failure ends its work, and is left in `problems`."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self._change = threading.Condition()
        self._asked: Request | None = None
        self._request: Request | None = None
        self._prefill: Request | None = None
        self._on_answer: Callable[[], None] | None = None
        self._is_closed = False
        self._thread = threading.Thread(target=self._run, args=[vocabulary], daemon=True)
        atexit.register(self._finish)
        self._thread.start()

    def ask(self, request: Request) -> bool:
        """Only the first that is asked in vain is noted: the rest may depend on its answer."""
        if (model := self.model) and model.scorer.has(request):
            return True
        self._asked = self._asked or request
        return False

    def prefill(self, request: Request) -> None:
        with self._change:
            self._prefill = request

    def finish_asking(self, on_answer: Callable[[], None] | None) -> bool:
        with self._change:
            request, self._asked = self._asked if self.model else None, None
            self._request, self._on_answer = request, on_answer
            self._change.notify()
            return request is not None

    def close(self) -> None:
        with self._change:
            self._is_closed, self._on_answer, self.model = True, None, None
            self._change.notify()

    def _finish(self) -> None:
        """Python must not exit while the runtime works."""
        self.close()
        self._thread.join()

    def _run(self, vocabulary: Vocabulary) -> None:
        try:
            with explaining_failure():
                store.require_speed()
                self._serve(Model(vocabulary))
        except FewkeysError as error:
            self.problems.append(str(error))
        with self._change:
            self.model, on_answer = None, self._on_answer if self._request else None
        if on_answer:
            on_answer()
        return_memory()
        atexit.unregister(self._finish)

    def _serve(self, model: Model) -> None:
        while not self._is_closed and model.scorer.step(Request(model.tokens(""))):
            pass
        with self._change:
            self.model = None if self._is_closed else model
        seconds: deque[float] = deque(maxlen=_PASSES_JUDGED)
        while request := self._next_request():
            started = time.monotonic()
            if not model.scorer.step(request):
                self._tell_answered(request)
            elif model.scorer.has(request):  # which leaves out the reading of a long text
                seconds.append(time.monotonic() - started)
                if len(seconds) == _PASSES_JUDGED and statistics.median(seconds) > _SLOWEST_PASS:
                    raise FewkeysError(store.TOO_SLOW)

    def _next_request(self) -> Request | None:
        with self._change:
            self._change.wait_for(lambda: self._request or self._prefill or self._is_closed)
            return None if self._is_closed else self._request or self._prefill

    def _tell_answered(self, request: Request) -> None:
        on_answer = None
        with self._change:
            if request == self._request:
                self._request, on_answer = None, self._on_answer
            elif request == self._prefill:
                self._prefill = None
        if on_answer:
            on_answer()
