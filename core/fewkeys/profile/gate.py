"""What may be kept of a person's writing. Every path into the profile goes through here.

Nothing passes in private mode or with learning off. Secrets, addresses and misspellings never do.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from fewkeys.profile.extraction import Extractor, Observations
from fewkeys.profile.personal import Profile
from fewkeys.spelling.lexicon import Lexicon
from fewkeys.text.document import Document, Passage
from fewkeys.text.edits import Suggestion
from fewkeys.text.folding import spelling
from fewkeys.text.languages import Language
from fewkeys.text.tokens import LONGEST_CHUNK, WORD, pattern

if TYPE_CHECKING:
    from regex import Match

_PASSAGE_LENGTH = 50_000  # characters of a long text that are learned at a time
_WORDS_AFTER_A_SECRET = 60  # in its paragraph, among which an unknown one may still be it

_STREET = (
    "Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Dr|Boulevard|Blvd|Court|Ct|Way|Place|Pl|Close"
    "|Crescent|Terrace|Square|Gardens|Highway|Parkway"
)
_POSTAL_ADDRESS = pattern(
    rf"\b\d{{1,5}}[A-Za-z]?,? (?:(?:\p{{Lu}}[\w'’.]*+ ){{1,3}}(?:{_STREET})"
    r"|(?:[\w'’]++ ){1,2}(?:street|road|avenue|lane|rd|ave))\b"
    r"|\b\p{Lu}[\w-]+(?:straße|strasse|str\.|weg|gasse|katu|straat) \d"
)
_PLAIN_CHUNK = pattern(
    rf"""(?x) [\p{{P}}<>`]*+ (?: \d{{1,3}}- )?
        {WORD} (?: (?: [-‐‑/—–…,.] | -- | \.\.\. ) {WORD} ){{0,2}}
        (?![@#%&\\]) [^\w$^+=|~]*+"""
)
_UNSPEAKABLE = pattern(r"(?i:[b-df-hj-np-tv-xz]{7})|.{31}")
_WORDS, _CHUNKS, _SENTENCES = pattern(WORD), pattern(r"\S+"), pattern(r"[^.!?\n]+")

Span = tuple[int, int]


class Gate:
    def __init__(
        self,
        profile: Profile,
        lexicon: Lexicon,
        language_of: Callable[[str], Language],
        is_learning: bool,
    ) -> None:
        self._language_of = language_of
        self._profile, self._lexicon, self._is_learning = profile, lexicon, is_learning

    def learn(self, text: str) -> None:
        start = 0
        while self._is_learning and start < len(text):
            end = text.find("\n", start + _PASSAGE_LENGTH) + 1 or len(text)
            passage = Passage(f"\n{text[start:end]}\n", start - 1, 1, end - start + 2)
            self._profile.observe(self._extract([passage], self._secrets(text, start, end), ()))
            start = end

    def learn_from(self, document: Document, cursor: int | None, *, ends: bool = False) -> None:
        """With `ends` the text is over, and so is its last sentence, with or without a mark."""
        if document.private:
            return
        passages = document.take_settled(cursor) + ([document.ending()] if ends else [])
        if not (passages and self._is_learning):
            return
        taken = [(each.offset + each.start, each.offset + each.end) for each in passages]
        secrets = sorted({span for a, b in taken for span in self._secrets(document.text, a, b)})
        self._profile.observe(self._extract(passages, secrets, self._profile.forgotten))
        for start, end in secrets:
            self._withdraw(document, start, end, taken)

    def picked(self, suggestion: Suggestion, document: Document) -> None:
        """Picking a word as typed adds it to the person's words, if it may be kept."""
        is_meant = suggestion.kind == "as typed" and self._is_learning and document.learning
        if is_meant and not self.refusal(document, *suggestion.edit[:2]):
            self._profile.add_word(suggestion.text)
            document.kept_as_typed.add(spelling(suggestion.text))

    def refusal(self, document: Document, start: int, end: int) -> str | None:
        """Why the word in a span may not be added to the person's words, if it may not."""
        if document.is_private(start, end):
            return "Nothing private is added to your words"
        if any(a < end and start < b for a, b in self._secrets(document.text, start, end)):
            return "That may be a password. If it is not, add it in My words"
        return None

    def warm_up(self) -> None:
        """Go through a text as if to learn it, so that the patterns are compiled."""
        text = "Everything's ready"
        self._extract([Passage(text, 0, 0, len(text))], self._secrets(text, 0, len(text)), ())

    def _extract(
        self, passages: Sequence[Passage], hidden: Iterable[Span], forgotten: Container[str]
    ) -> Observations:
        lexicon, hidden = self._lexicon, list(hidden)
        language = self._language_of("".join(each.text[: each.end] for each in passages[-1:]))

        def admits(word: str) -> bool:
            if word.lower() in forgotten:
                return False
            is_made = word.endswith("'s") and word.islower() and not lexicon.knows(word)
            return self._profile.keeps(word) or not (
                is_made or lexicon.is_misspelling(word, language)
            )

        extractor = Extractor(lexicon, self._profile.data.words, admits, self._language_of)
        for passage in passages:
            within = [(a - passage.offset, b - passage.offset) for a, b in hidden]
            extractor.read(passage, [*within, *self._codes_and_addresses(passage.text)])
        return extractor.observations

    def _withdraw(self, document: Document, start: int, end: int, taken: Sequence[Span]) -> None:
        """Words that were learned or kept may turn out, by what is typed next, to be secret."""
        text = document.text[start:end]
        earlier = [
            Passage(text, start, a - start, b - start) for a, b in document.withdraw(start, end)
        ]
        self._profile.observe(
            Observations([], self._extract(earlier, taken, ()).learned, was_secret=True)
        )
        if kept := document.kept_as_typed.intersection(_WORDS().findall(spelling(text))):
            document.kept_as_typed -= kept
            self._profile.forget(*kept)

    def _secrets(self, text: str, start: int, end: int) -> Iterator[Span]:
        """Those that may overlap a span."""
        from fewkeys.text import secrets  # not needed until the first word is learned

        first = max(start - secrets.REACH, 0)
        around = text[first : end + secrets.REACH]
        for a, b in secrets.secret_spans(around):
            yield first + a, first + b
            rest = _WORDS().finditer(text, first + b, (text.find("\n", first + b) + 1) or len(text))
            yield from self._unknown(islice(rest, _WORDS_AFTER_A_SECRET))
        for sentence in _SENTENCES().finditer(
            text, max(start - LONGEST_CHUNK, 0), end + LONGEST_CHUNK
        ):
            words = list(_WORDS().finditer(text, *sentence.span()))
            if any(secrets.hints_at_a_secret(word[0]) for word in words):
                yield from self._unknown(words)

    def _unknown(self, words: Iterable["Match[str]"]) -> Iterator[Span]:
        return (word.span() for word in words if not self._lexicon.knows(word[0]))

    def _codes_and_addresses(self, text: str) -> Iterator[Span]:
        """What the tokenizer would take for words, and no one wants suggested."""
        yield from (match.span() for match in _POSTAL_ADDRESS().finditer(text))
        for chunk in _CHUNKS().finditer(text):
            if len(chunk[0]) <= LONGEST_CHUNK and self._is_code(chunk[0]):
                yield chunk.span()

    def _is_code(self, chunk: str) -> bool:
        if chunk.isalpha() and len(chunk) < 7:
            return False
        words = _WORDS().findall(chunk)
        if words and not _PLAIN_CHUNK().fullmatch(chunk):
            return True
        unknown = [word for word in words if not self._lexicon.knows(word)]
        return bool(unknown) and (len(words) > 2 or any(map(_UNSPEAKABLE().search, unknown)))
