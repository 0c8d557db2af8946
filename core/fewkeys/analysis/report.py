"""Describing a corpus, file by file and as a whole."""

import tempfile
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from heapq import nlargest
from operator import attrgetter
from pathlib import Path

from fewkeys.analysis import report_page
from fewkeys.analysis.corpus.figures import (
    Cleaning,
    Description,
    NgramStatistics,
    Report,
    WordStatistics,
)
from fewkeys.analysis.corpus.ngrams import TextCounter
from fewkeys.analysis.corpus.tokenized import Text, TokenizedCorpus, together
from fewkeys.analysis.corpus.words import STOP_WORDS_ELSEWHERE, WordClassifier
from fewkeys.analysis.pages import check_place
from fewkeys.errors import FewkeysError
from fewkeys.index.vocabulary import FIRST_WORD, MOST_WORDS
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.parallel import in_threads, workers_within
from fewkeys.indexing.pipeline import Progress, part_of
from fewkeys.indexing.reading import find_files
from fewkeys.indexing.spellings import CaseGuesser, SpellingCounts, choose_words
from fewkeys.indexing.wordlists import WordSet, read_word_list
from fewkeys.storage.encodings import with_remedy
from fewkeys.text.languages import ENGLISH

MOST_IN_FULL = 200  # files; more would make a page too heavy to open


def write_report(
    paths: Sequence[str | Path],
    out: Path,
    options: BuildOptions | None = None,
    progress: Progress | None = None,
) -> Report:
    """Describe files and folders in one self-contained page."""
    check_place(out, paths)
    # An earlier page may lie in a folder that is to be read.
    files = [path for path in find_files(paths) if path.resolve() != out.resolve()]
    report = describe(files, options, progress, scratch=out.parent)
    report_page.write_page(report, out)
    return report


def describe(
    paths: Iterable[str | Path],
    options: BuildOptions | None = None,
    progress: Progress | None = None,
    scratch: Path | None = None,
) -> Report:
    """Count every word. Of `options`, language, memory, sample, dictionaries and encodings apply.

    Large inputs start worker processes: call from under `if __name__ == "__main__"`.
    """
    options = options or BuildOptions()
    lists = [read_word_list(path, options.encoding) for path in options.dictionaries]
    with tempfile.TemporaryFile(dir=scratch) as spool:
        corpus = TokenizedCorpus(spool)
        corpus.read(find_files(paths), options, partial(part_of(progress, 0.0, 0.4), "Reading"))
        whole = together(corpus.texts)
        if not whole.words:
            causes = corpus.skipped or ["found no words: choose files of text"]
            raise FewkeysError(causes[0])
        dictionary = WordSet(lists, corpus.language) if lists else None
        describer = _Describer(corpus, whole, options, dictionary, scratch)
        total = describer.whole(partial(part_of(progress, 0.4, 0.7), "Counting"))
        files = describer.files(total, partial(part_of(progress, 0.7, 1.0), "Counting files"))
    doubts = [each.doubt for each in lists if each.doubt] + corpus.doubts
    notes = corpus.skipped + with_remedy(doubts)
    if any(file.words and not file.ngrams for file in files):
        notes.append(f"Only the {MOST_IN_FULL} largest files are described in full on their own.")
    if corpus.language is not ENGLISH:
        notes.append(f"The {STOP_WORDS_ELSEWHERE} commonest words are taken for the stop words.")
    return Report(total, files, notes)


class _Describer:
    def __init__(
        self,
        corpus: TokenizedCorpus,
        whole: Text,
        options: BuildOptions,
        dictionary: WordSet | None,
        scratch: Path | None,
    ) -> None:
        self._corpus, self._whole, self._scratch = corpus, whole, scratch
        self._memory, self._workers = options.memory, workers_within(options.memory)
        rules = corpus.language
        most, guess_case = MOST_WORDS - FIRST_WORD, CaseGuesser(rules, dictionary)
        self._word_map = choose_words(
            corpus.spelling_counts, rules, most=most, guess_case=guess_case
        )
        corpus.spelling_counts = (
            SpellingCounts()
        )  # its spellings take more memory than anything to come
        self._counter = TextCounter(corpus, whole, self._word_map)
        self._words = WordClassifier(self._word_map.words, self._counter.counts, rules, dictionary)

    def whole(self, progress: Callable[[float], object]) -> Description:
        ngrams = self._counter.ngrams(self._memory, self._workers, self._scratch, progress)
        vocabulary = self._words.of(self._counter.counts, self._whole.raw)
        return _description(self._whole, ngrams, vocabulary)

    def files(self, total: Description, progress: Callable[[float], object]) -> list[Description]:
        texts = self._corpus.texts
        if len(texts) == 1:
            return [_description(texts[0], total.ngrams, total.vocabulary)]
        largest = nlargest(MOST_IN_FULL, (t for t in texts if t.words), key=attrgetter("words"))
        described, done = {}, 0
        for each in in_threads(self._file, largest, self._workers):
            described[each.file] = each
            done += each.words
            progress(done / total.words)
        return [described.get(text.name) or _description(text, [], None) for text in texts]

    def _file(self, text: Text) -> Description:
        counter = TextCounter(self._corpus, text, self._word_map)
        ngrams = counter.ngrams(self._memory // self._workers, 1, self._scratch)
        return _description(text, ngrams, self._words.of(counter.counts, text.raw))


def _description(
    text: Text, ngrams: list[NgramStatistics], vocabulary: WordStatistics | None
) -> Description:
    raw = text.raw
    unspaced = raw.unspaced.total()
    cleaning = Cleaning(
        stray_characters=text.stray_characters,
        joined_lines=text.joined_lines,
        numbers=raw.numbers.total(),
        addresses_and_codes=text.unknown_tokens - unspaced,
        unspaced_runs=unspaced,
    )
    return Description(
        file=text.name,
        size=text.size,
        encoding=text.encoding,
        lines=raw.lines,
        sentences=text.sentences,
        words=text.words,
        characters=raw.characters,
        longest_line=raw.longest_line,
        cleaning=cleaning,
        ngrams=ngrams,
        vocabulary=vocabulary,
    )
