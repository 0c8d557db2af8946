"""What the model makes of the place where one word starts. All the word's letters share it."""

from collections.abc import Callable
from functools import partial

import regex

from fewkeys.boost import prompts
from fewkeys.boost.forecast import Branch, Forecast
from fewkeys.boost.model import Model
from fewkeys.boost.reader import Outlook
from fewkeys.index.model import Index
from fewkeys.text.folding import fold
from fewkeys.text.sources import Context
from fewkeys.text.tokens import START, WORD

_WORD = regex.compile(WORD)


class WordStart:
    def __init__(
        self, context: Context, english: Index, model: Model, ask: Callable[[str], Outlook | None]
    ) -> None:
        """`ask` gives the outlook after a text, or None if it is not ready."""
        self.context, self.ask = context, ask
        self.stem, self._gap = prompts.stem(context.lead)
        self._spellings, self._spaced = model.spellings[self._gap], model.spellings[" "]
        self._new_forecast = partial(
            Forecast,
            self._spellings,
            ngrams=english.distribution(english.encode(context.history)),
            opens_sentence=context.history[-1] == START,
        )
        self._plain: Forecast | None = None
        self._branched: dict[int, Forecast] = {}
        written = set(_WORD.findall(self.stem))
        self.written = {form: fold(word) for word in written for form in (word, word.lower())}
        """The words that the model has read, each with its key."""

    def forecast(self, prefix: str) -> Forecast | None:
        """One more pass is spent where it would best tell the words with this prefix apart."""
        if (outlook := self.ask(self.stem)) is None:
            return None
        self._plain = self._plain or self._new_forecast(outlook)
        piece = self._plain.unsettled_piece(prefix)
        if piece is None:
            return self._plain
        if piece not in self._branched:
            if (further := self.ask(self.stem + self._spellings.text_of(piece))) is None:
                return self._plain
            self._branched[piece] = self._new_forecast(outlook, branch=Branch(piece, further))
        return self._branched[piece]

    def followed_by(self, word: str) -> str:
        """The next word's stem, if this is the word. So a pass for a guess is not made twice."""
        return self.stem + self._gap + word

    def follower(self, word: str) -> tuple[int, float] | None:
        """The id of the likeliest word of one piece after `word`, and its probability."""
        if (outlook := self.ask(self.followed_by(word))) is None:
            return None
        piece = int((outlook * (self._spaced.word_of > 0)).argmax())
        return self._spaced.word_of.item(piece), outlook.item(piece)
