"""The two ways to run the model: while the caller waits, or on a thread of its own."""

import atexit
import threading
from collections.abc import Callable, Sequence

from fewkeys.boost.model import Model, explaining_failure
from fewkeys.boost.reader import Outlook, Wish
from fewkeys.errors import FewkeysError
from fewkeys.index.vocabulary import Vocabulary


class Foreground:
    """Always has an answer, or raises FewkeysError. It does no work on a guess."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.problems: list[str] = []
        with explaining_failure():
            self.model: Model | None = Model(vocabulary)

    def outlook(self, text: str) -> Outlook | None:
        if not self.model:
            return None
        with explaining_failure():
            while self.model.reader.step(Wish(text)):
                pass
        return self.model.reader.outlooks[text]

    def expect(self, text: str, on_ready: Callable[[], None]) -> bool:
        return True

    def plan(self, wishes: Sequence[Wish]) -> None:
        with explaining_failure():
            for wish in wishes:
                if wish.is_rehearsal and self.model:
                    self.model.reader.step(wish)

    def close(self) -> None:
        self.model = None


class Background:
    """Never makes its caller wait. A failure ends its work, and is left in `problems`."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.problems: list[str] = []
        self.model: Model | None = None
        self._change = threading.Condition()
        self._wishes: list[Wish] = [Wish("")]  # the primer
        self._asked: list[Wish] = []
        self._expected: dict[str, Callable[[], None]] = {}
        self._is_closed = False
        self._thread = threading.Thread(target=self._run, args=[vocabulary], daemon=True)
        self._thread.start()
        atexit.register(self.close)

    def outlook(self, text: str) -> Outlook | None:
        """The answer if it is there. Either way the text leads the next plan, which keeps it."""
        self._asked.append(Wish(text))
        return model.reader.outlooks.get(text) if (model := self.model) else None

    def expect(self, text: str, on_ready: Callable[[], None]) -> bool:
        """True if there is nothing to wait for. If not, drop all else for this text."""
        with self._change:
            self._expected = {}
            if not self.model or text in self.model.reader.outlooks:
                return True
            self._wishes, self._expected = [Wish(text)], {text: on_ready}
            self._change.notify()
            return False

    def plan(self, wishes: Sequence[Wish]) -> None:
        """Work on these, in order, in place of all that was wished before."""
        with self._change:
            self._wishes, self._asked = [*self._asked, *wishes], []
            self._change.notify()

    def close(self) -> None:
        """Waits for the pass, or the loading, in hand: Python must not exit under the runtime."""
        with self._change:
            self._is_closed, self._expected = True, {}
            self._change.notify()
        self._thread.join()
        atexit.unregister(self.close)

    def _run(self, vocabulary: Vocabulary) -> None:
        try:
            with explaining_failure():
                model = self.model = Model(vocabulary)
                while wish := self._next_wish():
                    if not model.reader.step(wish):
                        self._grant(wish)
        except FewkeysError as error:
            self.problems.append(str(error))
        finally:
            with self._change:
                self.model = None
                waiting = list(self._expected.values())
            for on_ready in waiting:
                on_ready()

    def _next_wish(self) -> Wish | None:
        with self._change:
            self._change.wait_for(lambda: self._wishes or self._is_closed)
            return None if self._is_closed else self._wishes[0]

    def _grant(self, wish: Wish) -> None:
        with self._change:
            self._wishes = [other for other in self._wishes if other != wish]
            on_ready = self._expected.pop(wish.text, None)
        if on_ready:
            on_ready()
