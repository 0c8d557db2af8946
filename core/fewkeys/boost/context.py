"""A text that the model has read, and the probabilities of the words that may follow it."""

from collections.abc import Callable, Iterable

from fewkeys.boost.scorer import LONGEST_BRANCH, Request, TokenProbabilities
from fewkeys.boost.tokenizer import Tokens
from fewkeys.boost.word_tokens import WordTokens

_LONGEST_WORD = 6  # tokens
_NEARLY_ALL = 0.8


class Context:
    def __init__(
        self,
        tokens: Tokens,
        word_tokens: WordTokens,
        result: Callable[[Tokens], TokenProbabilities | None],
        ask: Callable[[Request], bool],
    ) -> None:
        self.tokens, self.word_tokens, self._result, self._ask = tokens, word_tokens, result, ask
        self._word_ends: dict[Tokens, float] = {}

    def read(self, branches: Iterable[Tokens] = ()) -> bool:
        """Have these read, in one pass. False if their answers are not there yet."""
        fitting = (branch for branch in branches if len(branch) <= LONGEST_BRANCH)
        return self._ask(Request(self.tokens, tuple(fitting)))

    def after(self, path: Tokens = ()) -> TokenProbabilities | None:
        return self._result(self.tokens + path)

    def whole_word(self, tokens: Tokens, path: Tokens = ()) -> float | None:
        """The probability, after `path`, of a word's tokens and then of any that ends a word."""
        if (probability := self._word_end(path + tokens)) is None:
            return None
        for at, token in enumerate(tokens):
            if (following := self.after(path + tokens[:at])) is None:
                return None
            probability *= following.item(token)
        return probability

    def estimate(self, text: str, path: Tokens) -> float:
        """Of a word or a mark after a path that has been read, from its first token alone."""
        following, word_tokens = self.after(path), self.word_tokens
        if following is None:
            return 0.0
        if not text[0].isalpha():
            return following.item(word_tokens.split(text)[0])
        first = following.item(word_tokens.split(f" {text}")[0])
        return first * word_tokens.share_of_first_token(text)

    def likeliest(self, path: Tokens, least: float) -> tuple[str, float] | None:
        """The word or mark that greedy decoding gives next, if its probability reaches `least`."""
        if not self.read([path]) or (following := self.after(path)) is None:
            return None
        word_tokens = self.word_tokens
        token = int((following * word_tokens.follows_word).argmax())
        tokens, probability = (token,), following.item(token)
        text = word_tokens.text_of(tokens)
        if probability < least or not text[0].isspace():
            return (text, probability) if probability >= least else None
        if (share := word_tokens.share_of_first_token(text.strip())) > _NEARLY_ALL:
            return text.strip(), probability * share  # it is worth no pass
        return self._rest_of_word(path, tokens, probability, least)

    def _rest_of_word(
        self, path: Tokens, tokens: Tokens, probability: float, least: float
    ) -> tuple[str, float] | None:
        while probability >= least and len(tokens) <= _LONGEST_WORD and self.read([path + tokens]):
            following, end = self.after(path + tokens), self._word_end(path + tokens)
            if following is None or end is None:
                break
            token = int((following * (1 - self.word_tokens.ends_word)).argmax())
            if end >= following.item(token):
                return self.word_tokens.text_of(tokens).strip(), probability * end
            tokens, probability = (*tokens, token), probability * following.item(token)
        return None

    def _word_end(self, path: Tokens) -> float | None:
        if path not in self._word_ends:
            if (following := self.after(path)) is None:
                return None
            self._word_ends[path] = float(following @ self.word_tokens.ends_word)
        return self._word_ends[path]
