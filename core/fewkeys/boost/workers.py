"""The two ways to run the model: while the caller waits, or on a thread of its own."""

import atexit
import ctypes
import statistics
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from contextlib import contextmanager
from math import log

from fewkeys.boost import store
from fewkeys.boost.network import Network
from fewkeys.boost.prompts import ASIDE_PRIMER, PRIMER, prompt
from fewkeys.boost.scorer import LONGEST_TEXT, Request, Scorer, TokenProbabilities
from fewkeys.boost.tokenizer import END_OF_TEXT, Tokens
from fewkeys.boost.weights import Weights
from fewkeys.boost.word_tokens import WordTokens
from fewkeys.errors import FewkeysError
from fewkeys.index.vocabulary import Vocabulary

Job = Generator[None, None, list[float]]
"""It makes one pass for each step."""

_LONGEST_ASIDE, _LONGEST_CHOICE = 400, 20  # characters; tokens
_ANSWERS_KEPT = 100
_TINY = 1e-20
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
        self._aside = Scorer(network)  # for proofreading, which must not displace the open text
        self.word_tokens = WordTokens(vocabulary, self._tokenizer)
        self._primer = (END_OF_TEXT, *self._tokenizer.split(PRIMER))
        return_memory()

    def tokens(self, text: str) -> Tokens:
        """The primer's, and then as many of the text's last ones as fit."""
        tokens, room = self._tokenizer.split(text), LONGEST_TEXT - len(self._primer)
        while len(tokens) > room:  # figures and other scripts take a token or more a character
            tokens = tokens[room // 2 :]
        return self._primer + tokens

    def log_probabilities(self, before: str, texts: Sequence[str]) -> Job:
        split, results = self._tokenizer.split, self._aside.results
        read, gap = prompt(before[-_LONGEST_ASIDE:])
        context = END_OF_TEXT, *split(ASIDE_PRIMER + read)
        branches = [split(gap + text.replace("’", "'"))[:_LONGEST_CHOICE] for text in texts]
        request = Request(context, tuple(branch[:-1] for branch in branches))
        while self._aside.step(request):
            yield
        return [
            sum(
                log(results[context + branch[:at]].item(token) + _TINY)
                for at, token in enumerate(branch)
            )
            for branch in branches
        ]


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

    def compute(self, key: Hashable, begin: Callable[[], Job]) -> list[float] | None:
        job = begin()
        with explaining_failure():
            while (answer := _step(job)) is None:
                pass
        return answer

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
        self._job: tuple[Hashable, Job] | None = None
        self._answers: dict[Hashable, list[float]] = {}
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

    def compute(self, key: Hashable, begin: Callable[[], Job]) -> list[float] | None:
        """The answer, if it is there. One job runs at a time, and only while no key waits."""
        with self._change:
            if key in self._answers:
                return self._answers[key]
            if not self._job:
                self._job = key, begin()
                self._change.notify()
            return None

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
            self._job = None  # it holds the model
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
        while self._wait_for_work():
            if not (request := self._request or self._prefill):
                self._step_job()
                continue
            started = time.monotonic()
            if not model.scorer.step(request):
                self._tell_answered(request)
            elif model.scorer.has(request):  # which leaves out the reading of a long text
                seconds.append(time.monotonic() - started)
                if len(seconds) == _PASSES_JUDGED and statistics.median(seconds) > _SLOWEST_PASS:
                    raise FewkeysError(store.TOO_SLOW)

    def _wait_for_work(self) -> bool:
        with self._change:
            self._change.wait_for(
                lambda: self._request or self._prefill or self._job or self._is_closed
            )
            return not self._is_closed

    def _step_job(self) -> None:
        if self._job and (answer := _step(self._job[1])) is not None:
            with self._change:
                if len(self._answers) >= _ANSWERS_KEPT:
                    self._answers.clear()
                self._answers[self._job[0]], self._job = answer, None

    def _tell_answered(self, request: Request) -> None:
        on_answer = None
        with self._change:
            if request == self._request:
                self._request, on_answer = None, self._on_answer
            elif request == self._prefill:
                self._prefill = None
        if on_answer:
            on_answer()


def _step(job: Job) -> list[float] | None:
    try:
        next(job)
    except StopIteration as end:
        answer: list[float] = end.value
        return answer
    return None
