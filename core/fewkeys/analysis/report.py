"""Describing a corpus, file by file and as a whole."""

import tempfile
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from fewkeys.analysis import report_page
from fewkeys.analysis.corpus.figures import Cleaning, Description, Ngrams, Report, Words
from fewkeys.analysis.corpus.ngrams import Census
from fewkeys.analysis.corpus.survey import Survey, Text, together
from fewkeys.analysis.corpus.words import STOP_WORDS_ELSEWHERE, WordFigures
from fewkeys.analysis.pages.markup import check_place
from fewkeys.analysis.progress import part_of
from fewkeys.errors import FewkeysError
from fewkeys.index.vocabulary import FIRST_WORD, MOST_WORDS
from fewkeys.indexing.casing import CaseGuesser
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.pipeline import Progress
from fewkeys.indexing.reading import find_files
from fewkeys.indexing.spellings import choose_words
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
        survey.read(find_files(paths), options, partial(part_of(progress, 0.0, 0.3), "Reading"))
        whole = together(survey.texts)
        if not whole.words:
            causes = survey.skipped or ["found no words: choose files of text"]
            raise FewkeysError(causes[0])
        guess_case = CaseGuesser(rules, dictionary)
        most = MOST_WORDS - FIRST_WORD
        coding = choose_words(survey.tally, rules, most=most, guess_case=guess_case)
        census = Census(survey, whole, coding)
        words = WordFigures(coding.words, census.counts, rules, dictionary)

        def in_full(text: Text, census: Census, start: float, stop: float) -> Description:
            counting = partial(part_of(progress, start, stop), "Counting")
            ngrams = census.ngrams(options, scratch, counting)
            return _description(text, ngrams, words.of(census.counts, text.surface))

        total = in_full(whole, census, 0.3, 0.65)
        files = [_description(text, [], None) for text in survey.texts]
        wordy = [at for at, text in enumerate(survey.texts) if text.words]
        done = 0.65
        for at in sorted(wordy, key=lambda at: -files[at].words)[:MOST_IN_FULL]:
            text = survey.texts[at]
            if text.places == whole.places:
                files[at] = _description(text, total.ngrams, total.vocabulary)
                continue
            start, done = done, done + 0.35 * text.words / whole.words
            files[at] = in_full(text, Census(survey, text, coding), start, done)
    notes = survey.skipped
    if len(wordy) > MOST_IN_FULL:
        notes.append(f"Only the {MOST_IN_FULL} largest files are described in full on their own.")
    if rules is not ENGLISH:
        notes.append(f"The {STOP_WORDS_ELSEWHERE} commonest words are taken for the stop words.")
    return Report(total, files, notes)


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
