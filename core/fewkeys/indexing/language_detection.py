"""Which language a corpus is in."""

from fewkeys.index.model import Index
from fewkeys.text.languages import ENGLISH
from fewkeys.text.tokens import WORD, pattern
from fewkeys_assets import ENGLISH_INDEX

_PIECES, _PIECE = 40, 250  # bytes
_COMMON = 2e-5  # a word's frequency
_LEAST_ENGLISH = 0.55  # the share of common words: English prose has over 0.8
_LEAST_CONFIDENCE = 0.9
_WORDS = pattern(WORD)


def detect_language(text: bytes) -> str:
    """A code, from pieces spread over some UTF-8. English, unless it is clearly another."""
    step = max(len(text) // _PIECES, _PIECE)
    pieces = [text[at : at + _PIECE] for at in range(0, len(text), step)]
    sample = (b"" if step == _PIECE else b" ").join(pieces).decode(errors="ignore")
    if _is_english(sample):  # which spares most people the half second that the library takes
        return ENGLISH.code
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    code, confidence = LanguageIdentifier.from_model_file(MODEL_FILE, True).classify(sample)
    return str(code) if confidence >= _LEAST_CONFIDENCE and code != "zxx" else ENGLISH.code


def _is_english(sample: str) -> bool:
    """A list of names counts as English: only the words in lower case are looked at."""
    index = Index(ENGLISH_INDEX)
    ids = [index.vocabulary.find(word) for word in _WORDS().findall(sample) if not word.istitle()]
    common = sum(bool(id_) and index.frequencies.item(id_) >= _COMMON for id_ in ids)
    return common >= _LEAST_ENGLISH * len(ids)
