"""From doubts to mistakes: a sentence at a time, with Boost's opinion if it is on."""

from collections import OrderedDict
from collections.abc import Callable, Generator
from itertools import chain, pairwise
from typing import TYPE_CHECKING, Literal, NamedTuple

from fewkeys.parameters import Parameters
from fewkeys.proofreading.channel import HOPELESS, Channel, Doubt, Fix
from fewkeys.proofreading.sentences import Sentence, Token, is_foreign, sentences, words_of
from fewkeys.text.casing import Shape, in_typed_case
from fewkeys.text.languages import ENGLISH

if TYPE_CHECKING:
    from fewkeys.boost.booster import Booster

MOST_FIXES = 3
_SENTENCES_KEPT = 3000
_RESCORED = 3
_WORDS_AFTER = 4  # that Boost reads


class Mistake(NamedTuple):
    start: int
    end: int
    fixes: tuple[str, ...]
    """The best first. There may be none."""
    kind: Literal["spelling", "wrong word"]
    """A word that does not exist, or a real one that is probably not the one meant."""

    def shifted(self, offset: int) -> "Mistake":
        return self._replace(start=self.start + offset, end=self.end + offset)


Steps = Generator[bool, None, list[Mistake]]
"""Work that can be paused. It yields whether it is waiting for Boost."""


class Proofreader:
    def __init__(
        self,
        channel: Channel,
        parameters: Parameters,
        is_own_word: Callable[[str], bool],
        may_offer: Callable[[str], bool],
        booster: "Booster | None",
    ) -> None:
        self._channel, self._parameters, self.booster = channel, parameters, booster
        self._is_own_word, self._may_offer = is_own_word, may_offer
        self._checked: OrderedDict[str, list[Mistake]] = OrderedDict()

    def check(self, text: str) -> list[Mistake]:
        steps = self.steps(text)
        while True:
            try:
                next(steps)
            except StopIteration as end:
                mistakes: list[Mistake] = end.value
                return mistakes

    def steps(self, text: str) -> Steps:
        """A sentence that has not changed is not looked at again."""
        mistakes: list[Mistake] = []
        before = None
        for sentence, after in pairwise(chain(sentences(text), [None])):
            assert sentence
            neighbours = words_of(before), words_of(after)
            words, channel = words_of(sentence), self._channel
            if not is_foreign(words, neighbours, channel.knows) or channel.are_misspellings(words):
                for found in (yield from self._sentence_steps(text, sentence)):
                    start, end, fixes, kind = found.shifted(sentence.tokens[0].start)
                    fixes = tuple(filter(self._may_offer, fixes))[:MOST_FIXES]
                    is_wrong = (
                        fixes if kind == "wrong word" else not self._is_own_word(text[start:end])
                    )
                    if is_wrong:
                        _add(mistakes, Mistake(start, end, fixes, kind))
                if after and (joined := self._missing_space(text, sentence, after)):
                    _add(mistakes, joined)
            before = sentence
            yield False
        return mistakes

    def _missing_space(self, text: str, sentence: Sentence, after: Sentence) -> Mistake | None:
        """Between two sentences. A lone word is more likely part of a name in a program."""
        last, first = sentence.tokens[-1], after.tokens[0]
        mark = text[last.end : first.start]
        are_prose = min(len(sentence.tokens), len(after.tokens)) > 1 and first.text.istitle()
        if not (mark in (".", "?", "!") and are_prose and last.text.islower()):
            return None
        fix = f"{text[last.start : first.start]} {text[first.start : first.end]}"
        are_known = self._channel.knows(last.text) and self._channel.knows(first.text)
        return Mistake(last.start, first.end, (fix,), "spelling") if are_known else None

    def _sentence_steps(self, text: str, sentence: Sentence) -> Steps:
        """Its mistakes count from its first token."""
        at, parameters = sentence.tokens[0].start, self._parameters
        text = text[at : sentence.tokens[-1].end] + "." * sentence.is_ended
        if (found := self._checked.get(text)) is None:
            tokens = [Token(token, start - at, end - at) for token, start, end in sentence.tokens]
            least = parameters.check_least_for_boost if self.booster else parameters.check_threshold
            found = []
            for doubt in self._channel.doubts(text, tokens, sentence.is_ended, least):
                yield False
                if doubt and (mistake := (yield from self._judge(text, doubt))):
                    _add(found, mistake)
            self._checked[text] = found
            if len(self._checked) > _SENTENCES_KEPT:
                self._checked.popitem(last=False)
        return found

    def _judge(self, text: str, doubt: Doubt) -> Generator[bool, None, Mistake | None]:
        written, threshold = text[doubt.start : doubt.end], self._parameters.check_threshold
        fixes = [fix._replace(text=_in_case_of(written, fix.text)) for fix in doubt.fixes]
        if self.booster and fixes:
            leading = [fix for fix in fixes[:_RESCORED] if fix.odds > fixes[0].odds - HOPELESS]
            is_open = doubt.is_known or len(leading) > 1
            if is_open and (rescored := (yield from self._rescore(text, doubt, leading))):
                fixes = rescored if doubt.is_known else rescored + fixes[len(leading) :]
                threshold = self._parameters.check_boost_threshold
        if not doubt.is_known:
            return Mistake(doubt.start, doubt.end, _distinct(fixes), "spelling")
        likely = [fix for fix in fixes if fix.odds > fixes[0].odds - HOPELESS]
        mistake = Mistake(doubt.start, doubt.end, _distinct(likely), "wrong word")
        return mistake if fixes[0].odds > threshold else None

    def _rescore(
        self, text: str, doubt: Doubt, fixes: list[Fix]
    ) -> Generator[bool, None, list[Fix]]:
        """Empty if Boost has stopped."""
        assert self.booster
        after = " ".join(text[doubt.end :].split(" ")[: _WORDS_AFTER + 1])
        ways = [each + after for each in (text[doubt.start : doubt.end], *(f.text for f in fixes))]
        while (scores := self.booster.log_probabilities(text[: doubt.start], ways)) is None:
            yield True
        weight = self._parameters.check_boost_weight
        rescored = [
            fix._replace(fit=weight * (score - scores[0]) + (1 - weight) * fix.fit)
            for score, fix in zip(scores[1:], fixes, strict=False)
        ]
        return sorted(rescored, key=lambda fix: -fix.odds)


def _in_case_of(written: str, fix: str) -> str:
    shape: Shape = "shouted" if written.isupper() and len(written) > 1 else "open"
    fix = in_typed_case(fix, written, shape, ENGLISH, False)
    return fix.replace("'", "’") if "’" in written else fix


def _distinct(fixes: list[Fix]) -> tuple[str, ...]:
    by_letters: dict[str, str] = {}
    for fix in fixes:
        by_letters.setdefault(fix.text.lower(), fix.text)
    return tuple(by_letters.values())


def _add(mistakes: list[Mistake], new: Mistake) -> None:
    """Two words that should be one come after the first of them, and win over both."""
    if mistakes and mistakes[-1].start == new.start:
        mistakes[-1] = new
    elif not mistakes or mistakes[-1].end <= new.start:
        mistakes.append(new)
