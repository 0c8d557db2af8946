"""Making an index of another toolkit's model, whose tokens need not be like ours."""

import lzma
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial, reduce
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fewkeys.errors import FewkeysError, reason
from fewkeys.index.vocabulary import UNKNOWN_ID, sort_key
from fewkeys.indexing import corpus_store
from fewkeys.indexing.arpa.parsing import Arpa, MalformedError, parse
from fewkeys.indexing.backoff_model import ABSENT, Floats, Listing, from_listings, group_rows
from fewkeys.indexing.language_detection import detect_language
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.packing import write_index
from fewkeys.indexing.parallel import in_threads, workers_within
from fewkeys.indexing.reading.unpacking import OverLimitError, UnpackLimit, decompressor
from fewkeys.storage.container import Header
from fewkeys.storage.decoding import Decoded, NotTextError, decode
from fewkeys.text.folding import spelling
from fewkeys.text.languages import AUTOMATIC, ENGLISH, Language, language
from fewkeys.text.tokens import MARKERS, START, UNKNOWN, chunk_tokens, is_word

_TAG = re.compile(r"<.+>|\[.+\]|\+\+.+\+\+")  # noises and pauses, in models for speech
_PRONOUN_I = re.compile(r"^i(?=$|['’])")
_WORDS_FOR_LANGUAGE = 300
_FORMS_OF_A_WORD = 4  # `cat`, `cat,` and so on; rarer tokens are not worth tokenizing
_LEAST_PROBABILITY = 1e-12
_NO_BIGRAMS = Listing(np.empty((0, 2), np.int32), np.empty(0), np.empty(0))


@dataclass(frozen=True)
class _Translation:
    """Our word ids for the model's token ids. The extra, last item is for `UNLISTED`."""

    words: list[str]
    as_prediction: NDArray[np.int32]
    """The word that a token begins with, so that `cat` gains the probability of `cat,`."""
    as_context: NDArray[np.int32]
    """The word that a token is, if it is its likeliest form, or else `ABSENT`."""


def import_arpa(
    path: Path, out: Path, options: BuildOptions, tell: Callable[[str], object] = str
) -> Header:
    """Write an index of a model, within the options' order, vocabulary and size.

    `tell` is told if the model's encoding may be wrong.
    """
    if out.exists() and out.suffix != ".fkx":
        raise FewkeysError(f"{out} exists already: choose another name, ending in .fkx")
    arpa, decoded = _load(path, options)
    if doubt := decoded.doubt(path):
        tell(doubt)
    tokens = decoded.text.split("\n")[: len(arpa.tokens)]
    unigrams = arpa.listings[0]
    unigram_mass = np.bincount(unigrams.ngrams[:, 0], unigrams.probabilities).astype(float)
    if options.language == AUTOMATIC:
        commonest = [tokens[at].lower() for at in np.argsort(-unigram_mass)[:_WORDS_FOR_LANGUAGE]]
        options = replace(options, language=detect_language(" ".join(commonest).encode()))
    translation = _translate(tokens, unigram_mass, options)
    if len(translation.words) == len(MARKERS):
        raise FewkeysError(f"{path} has no words: give a model of words")
    workers = workers_within(options.memory)
    listings = list(in_threads(partial(_translated, translation), arpa.listings, workers))
    del arpa
    model = from_listings(translation.words, listings if listings[1:] else [*listings, _NO_BIGRAMS])
    model.unigrams[UNKNOWN_ID] = max(model.unigrams[UNKNOWN_ID], _LEAST_PROBABILITY)
    header = {"language": options.language, "sources": [{"name": path.name, "words": 0}]}
    written = write_index(model, out, header, options.size, workers)
    corpus_store.discard(out)
    return written


def _load(path: Path, options: BuildOptions) -> tuple[Arpa, Decoded]:
    limit = UnpackLimit()
    try:
        with path.open("rb") as raw:
            file = limit.packed(raw)
            inside = decompressor(file)
            arpa = parse(limit.unpacked(inside) if inside else file, options.order)
        printable = re.sub(rb"[\0-\x08\x0e-\x1f]", b"?", b"\n".join(arpa.tokens)) + b"\n"
        decoded = decode(printable, options.encoding)
        if decoded.text.count("\n") < len(arpa.tokens):
            raise MalformedError(f"is not in {decoded.encoding}: choose another encoding")
        return arpa, decoded
    except MalformedError as error:
        raise FewkeysError(f"{path} {error}") from error
    except (OSError, OverLimitError, NotTextError) as error:
        raise FewkeysError(f"cannot read {path}: {reason(error)}") from error
    except (EOFError, zlib.error, lzma.LZMAError) as error:
        raise FewkeysError(f"{path} is damaged: copy or download it again") from error


def _translate(tokens: list[str], unigram_mass: Floats, options: BuildOptions) -> _Translation:
    rules = language(options.language)
    is_start = np.array([token in (START, START.upper()) for token in tokens], bool)
    ranks = np.lexsort([-unigram_mass, ~is_start])  # `START` is never predicted, yet is needed
    considered = ranks[: options.vocabulary * _FORMS_OF_A_WORD + len(MARKERS)]
    usual = _in_usual_case([tokens[at] for at in considered.tolist()], rules)
    first_tokens = [_first_token(token, rules) for token in usual]
    totals: dict[str, float] = {}
    for (word, _), probability in zip(first_tokens, unigram_mass[considered].tolist(), strict=True):
        totals[word] = totals.get(word, 0.0) + probability
    likeliest = sorted(filter(is_word, totals), key=totals.__getitem__, reverse=True)
    words = [*MARKERS, *sorted(likeliest[: options.vocabulary], key=sort_key)]
    ids = {word: id_ for id_, word in enumerate(words)}
    as_prediction = np.full(len(tokens) + 1, UNKNOWN_ID, np.int32)
    as_prediction[considered] = [ids.get(word, UNKNOWN_ID) for word, _ in first_tokens]
    as_context = np.full(len(tokens) + 1, ABSENT, np.int32)
    as_context[considered] = [
        ids.pop(word, ABSENT) if is_all else ABSENT for word, is_all in first_tokens
    ]
    return _Translation(words, as_prediction, as_context)


def _in_usual_case(tokens: list[str], rules: Language) -> list[str]:
    """Restore case in a model for speech, which may be all upper case or all lower case."""
    cased = [token for token in tokens if token.isalpha() and token.lower() != token.upper()]
    if sum(map(str.isupper, cased)) > 0.9 * len(cased):
        tokens = list(map(rules.lower, tokens))
    if rules is ENGLISH and "I" not in tokens:
        tokens = [_PRONOUN_I.sub("I", token) for token in tokens]
    return tokens


def _first_token(token: str, rules: Language) -> tuple[str, bool]:
    """Tokenize a token of the model: our first token, and whether it covers the whole."""
    if token.lower() in MARKERS:
        return token.lower(), True
    ours = () if _TAG.fullmatch(token) else chunk_tokens(token, rules)
    first = ours[0] if ours else UNKNOWN
    if is_word(first):
        return first, first == spelling(token) or (f"{first}." == token and len(ours) == 1)
    return first, len(ours) == 1 and first != UNKNOWN


def _translated(translation: _Translation, listing: Listing) -> Listing:
    """Keep the n-grams whose contexts can be typed, in our ids, and sum those that coincide."""
    ngrams = translation.as_context.take(listing.ngrams)
    weights = np.where(ngrams[:, -1] == ABSENT, 1.0, listing.backoffs)
    ngrams[:, -1] = translation.as_prediction.take(listing.ngrams[:, -1])
    kept = np.flatnonzero(reduce(np.minimum, ngrams.T) != ABSENT)
    order, firsts = group_rows(ngrams.take(kept, axis=0))
    kept = kept.take(order)
    probabilities = np.add.reduceat(listing.probabilities.take(kept), firsts)
    backoffs = np.multiply.reduceat(weights.take(kept), firsts)
    return Listing(
        ngrams.take(kept.take(firsts), axis=0),
        probabilities.clip(_LEAST_PROBABILITY, 1.0),
        backoffs.clip(_LEAST_PROBABILITY),
    )
