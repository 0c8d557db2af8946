"""Describing a corpus, file by file and as a whole."""

import tempfile
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from heapq import nlargest
from operator import attrgetter
from pathlib import Path

from fewkeys.analysis import report_page
from fewkeys.analysis.corpus.figures import Cleaning, Description, Ngrams, Report, Words
from fewkeys.analysis.corpus.ngrams import Census
from fewkeys.analysis.corpus.survey import Survey, Text, together
from fewkeys.analysis.corpus.words import STOP_WORDS_ELSEWHERE, WordFigures
from fewkeys.analysis.pages import check_place
from fewkeys.errors import FewkeysError
from fewkeys.index.vocabulary import FIRST_WORD, MOST_WORDS
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.parallel import in_threads, workers_within
from fewkeys.indexing.pipeline import Progress, part_of
from fewkeys.indexing.reading import find_files
from fewkeys.indexing.spellings import CaseGuesser, SpellingCounts, choose_words
from fewkeys.indexing.wordlists import WordSet, read_word_list
from fewkeys.text.languages import ENGLISH, language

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
    """It heeds the language, memory, sample and dictionaries of `options`, and counts every word.

    Large inputs start worker processes: call from under `if __name__ == "__main__"`.
    """
    options = options or BuildOptions()
    rules, lists = language(options.language), list(map(read_word_list, options.dictionaries))
    dictionary = WordSet(lists, rules) if lists else None
    with tempfile.TemporaryFile(dir=scratch) as spool:
        survey = Survey(spool)
        survey.read(find_files(paths), options, partial(part_of(progress, 0.0, 0.4), "Reading"))
        whole = together(survey.texts)
        if not whole.words:
            causes = survey.skipped or ["found no words: choose files of text"]
            raise FewkeysError(causes[0])
        describer = _Describer(survey, whole, options, dictionary, scratch)
        total = describer.whole(partial(part_of(progress, 0.4, 0.7), "Counting"))
        files = describer.files(total, partial(part_of(progress, 0.7, 1.0), "Counting files"))
    notes = survey.skipped
    if any(file.words and not file.ngrams for file in files):
        notes.append(f"Only the {MOST_IN_FULL} largest files are described in full on their own.")
    if rules is not ENGLISH:
        notes.append(f"The {STOP_WORDS_ELSEWHERE} commonest words are taken for the stop words.")
    return Report(total, files, notes)


class _Describer:
    def __init__(
        self,
        survey: Survey,
        whole: Text,
        options: BuildOptions,
        dictionary: WordSet | None,
        scratch: Path | None,
    ) -> None:
        self._survey, self._whole, self._scratch = survey, whole, scratch
        self._memory, self._workers = options.memory, workers_within(options.memory)
        rules = language(options.language)
        most, guess_case = MOST_WORDS - FIRST_WORD, CaseGuesser(rules, dictionary)
        self._coding = choose_words(survey.tally, rules, most=most, guess_case=guess_case)
        survey.tally = SpellingCounts()  # its spellings take more memory than anything to come
        self._census = Census(survey, whole, self._coding)
        self._words = WordFigures(self._coding.words, self._census.counts, rules, dictionary)

    def whole(self, progress: Callable[[float], object]) -> Description:
        ngrams = self._census.ngrams(self._memory, self._workers, self._scratch, progress)
        vocabulary = self._words.of(self._census.counts, self._whole.surface)
        return _description(self._whole, ngrams, vocabulary)

    def files(self, total: Description, progress: Callable[[float], object]) -> list[Description]:
        texts = self._survey.texts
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
        census = Census(self._survey, text, self._coding)
        ngrams = census.ngrams(self._memory // self._workers, 1, self._scratch)
        return _description(text, ngrams, self._words.of(census.counts, text.surface))


def _description(text: Text, ngrams: list[Ngrams], vocabulary: Words | None) -> Description:
    surface = text.surface
    unspaced = surface.unspaced.total()
    cleaning = Cleaning(
        stray_characters=text.stray_characters,
        joined_lines=text.joined_lines,
        numbers=surface.numbers.total(),
        addresses_and_codes=text.unknown_tokens - unspaced,
        unspaced_runs=unspaced,
    )
    return Description(
        file=text.name,
        size=text.size,
        encoding=text.encoding,
        lines=surface.lines,
        sentences=text.sentences,
        words=text.words,
        characters=surface.characters,
        longest_line=surface.longest_line,
        cleaning=cleaning,
        ngrams=ngrams,
        vocabulary=vocabulary,
    )
