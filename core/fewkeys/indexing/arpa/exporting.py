"""Writing an index as an ARPA file that gives the same probabilities."""

import gzip
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path

import numpy as np

from fewkeys.errors import FewkeysError, reason
from fewkeys.index.model import KEY_OFFSET, Index
from fewkeys.indexing.backoff_model import AnyInts, Floats, Listing, group_rows
from fewkeys.indexing.corpus_store import cannot_write
from fewkeys.storage.atomic import replacing
from fewkeys.storage.container import BadIndexError

_LINES_AT_ONCE = 100_000
_NEVER = 1e-99


def export_arpa(path: Path, out: Path) -> list[int]:
    """Write the model, gzipped if `out` ends in .gz. Returns how many n-grams each order has."""
    index = Index(path)
    if out.exists() and out.samefile(path):
        raise FewkeysError(f"{out} is the index itself: choose another name")
    listings = _listings(index)
    try:
        with (
            replacing(out) as raw,
            (
                gzip.GzipFile("", "wb", 3, raw, mtime=0)
                if out.suffix == ".gz"
                else nullcontext(raw)
            ) as file,
        ):
            file.writelines(map(str.encode, _text(index.vocabulary.words, listings)))
    except OSError as error:
        raise cannot_write(out, reason(error)) from error
    return [len(listing.ngrams) for listing in listings]


def _listings(index: Index) -> list[Listing]:
    """Unlike an index, ARPA lists each context as an n-gram, and both ends of every n-gram."""
    contexts, lengths = _contexts(index)
    sections = index.sections
    owners = np.repeat(np.arange(len(lengths)), np.diff(sections["runs"]))
    weights = sections["backoff_levels"][sections["backoffs"]]
    listings: list[Listing] = []
    longer: AnyInts = np.empty((0, index.order + 1), np.int32)
    for order in range(index.order, 0, -1):
        if order == 1:
            stored, scores = np.arange(len(index.unigrams))[:, None], index.unigrams
        else:
            at = np.flatnonzero(lengths[owners] == order - 1)
            stored = np.column_stack([contexts[owners[at], 1 - order :], sections["followers"][at]])
            scores = sections["score_levels"][sections["scores"][at]]
        own = np.flatnonzero(lengths == order)
        rows = np.concatenate([stored, contexts[own, -order:], longer[:, :-1], longer[:, 1:]])
        probabilities, backoffs = np.full(len(rows), np.nan), np.ones(len(rows))
        probabilities[: len(stored)] = scores
        backoffs[len(stored) : len(stored) + len(own)] = weights[own]
        ranks, firsts = group_rows(rows)
        longer, probabilities = rows[ranks[firsts]], probabilities[ranks[firsts]]
        unstored = np.isnan(probabilities)
        probabilities[unstored] = [
            index.probability(row[:-1], row[-1]) for row in longer[unstored].tolist()
        ]
        backoffs = np.multiply.reduceat(backoffs[ranks], firsts)
        listings.insert(0, Listing(longer, probabilities, backoffs))
    return listings


def _contexts(index: Index) -> tuple[AnyInts, AnyInts]:
    """By id in the trie: each context's word ids, padded on the left, and its length."""
    keys = np.zeros(len(index.contexts), f"U{index.order}")
    try:
        for key, id_ in index.contexts.iteritems():
            keys[id_] = key
    except UnicodeError as error:
        raise BadIndexError(index.path, "is damaged") from error
    latest_first = keys.view(np.int32).reshape(-1, index.order) - KEY_OFFSET
    lengths = np.strings.str_len(keys)
    is_word = (latest_first >= 0) & (latest_first < len(index.vocabulary))
    if (is_word.sum(axis=1) != lengths).any():  # opening an index has no time to read every key
        raise BadIndexError(index.path, "is damaged")
    return latest_first[:, ::-1], lengths


def _text(words: list[str], listings: list[Listing]) -> Iterator[str]:
    spellings = np.array(words, dtype=object)
    yield "\\data\\\n"
    for order, listing in enumerate(listings, 1):
        yield f"ngram {order}={len(listing.ngrams)}\n"
    for order, listing in enumerate(listings, 1):
        yield f"\n\\{order}-grams:\n"
        for start in range(0, len(listing.ngrams), _LINES_AT_ONCE):
            part = slice(start, start + _LINES_AT_ONCE)
            ngrams = map(" ".join, zip(*spellings[listing.ngrams[part].T].tolist(), strict=True))
            columns = [_logarithms(listing.probabilities[part].clip(max=1.0)), ngrams]
            if order < len(listings):
                columns.append(_logarithms(listing.backoffs[part]))
            yield "\n".join(map("\t".join, zip(*columns, strict=True))) + "\n"
    yield "\n\\end\\\n"


def _logarithms(numbers: Floats) -> Iterable[str]:
    # Scores are quantized, so there are few distinct ones to format.
    distinct, places = np.unique(numbers, return_inverse=True)
    texts = [f"{value:.6g}" for value in np.log10(distinct.clip(_NEVER)).tolist()]
    return map(texts.__getitem__, places.tolist())
