"""A report as a page."""

from pathlib import Path
from xml.etree.ElementTree import Element

from fewkeys.analysis import pages
from fewkeys.analysis.corpus.figures import (
    Description,
    FrequencyList,
    NgramStatistics,
    Report,
    Share,
    WordStatistics,
)
from fewkeys.analysis.pages import Axis, columns, element, line_chart, table
from fewkeys.analysis.tables import Table, short_names
from fewkeys.indexing.options import size_text

_KINDS = {
    "stop_words": "stop words",
    "numbers": "numbers",
    "foreign_script": "words in a foreign script",
    "offensive": "offensive words",
    "outside_dictionary": "words outside the dictionary",
}
_CLEANING = {
    "addresses_and_codes": "addresses, codes and overlong words",
    "numbers": "numbers, all counted as one token",
    "unspaced_runs": "runs of a script without spaces",
    "stray_characters": "stray control characters",
    "joined_lines": "line breaks inside wrapped paragraphs",
}
_APART_IN_BRIEF = 6


def write_page(report: Report, out: Path) -> None:
    total, names = report.total, short_names([each.file for each in report.files])
    named = list(zip(names, report.files, strict=True))
    about = names[0] if len(named) == 1 else f"{len(named):,} files together"
    parts = [element("p", about), pages.notes(report.notes), *_details(total)]
    if len(named) > 1:
        parts += [element("h2", "The files"), table(_overview(named))]
        parts += [element("h3", "Each file in full, under the words that set it apart")]
        parts += [_folded(name, each, each.vocabulary) for name, each in named if each.vocabulary]
    pages.write(out, "Corpus report", parts)


def _overview(named: list[tuple[str, Description]]) -> Table:
    headings = ["file", "encoding", "size", "lines", "sentences", "words", "characters"]
    rows = [
        [
            *(name, each.encoding or "none", size_text(each.size)),
            *_numbers(each.lines, each.sentences, each.words, each.characters, each.longest_line),
        ]
        for name, each in named
    ]
    return Table("Sizes", [*headings, "longest line"], rows, names=2)


def _folded(name: str, text: Description, words: WordStatistics) -> Element:
    apart = ", ".join(word for word, _ in words.distinctive[:_APART_IN_BRIEF])
    summary = element("summary", [element("span", name), element("span", apart, class_="note")])
    return element("details", [summary, *_details(text)])


def _details(text: Description) -> list[Element]:
    words = text.vocabulary
    assert words
    lists = [_listing("Words that set it apart", words.distinctive)] if words.distinctive else []
    lists += [_listing("Commonest without stop words", words.commonest_without_stop_words)]
    lists += [_listing(f"Commonest {each.order}-grams", each.commonest) for each in text.ngrams]
    return [
        pages.headlines(
            (f"{text.words:,}", "words"),
            (f"{words.distinct:,}", "different words"),
            (f"{text.sentences:,}", "sentences"),
            (f"{words.words_to_cover[90]:,}", "words cover 90% of it"),
        ),
        columns(*_charts(words)),
        columns(*map(table, [_coverage(words), _kinds(words)])),
        table(_ngrams(text.ngrams)),
        columns(*map(table, [_size(text), _cleaning(text)])),
        columns(*map(table, lists)),
    ]


def _charts(words: WordStatistics) -> list[Element]:
    rank, count = Axis("rank of a word", logarithmic=True), Axis("uses", logarithmic=True)
    commonest = Axis("commonest words", logarithmic=True)
    covered = Axis("text covered, %", from_zero=True)
    return [
        line_chart("Coverage", commonest, covered, {"coverage": words.coverage}),
        line_chart("Zipf plot", rank, count, {"uses": words.zipf}),
    ]


def _coverage(words: WordStatistics) -> Table:
    rows = [[f"{share}%", f"{needed:,}"] for share, needed in words.words_to_cover.items()]
    return Table("Words needed to cover the text", ["share of the text", "words"], rows)


def _kinds(words: WordStatistics) -> Table:
    shares = words.shares
    rows = [[name, *_share(shares[kind])] for kind, name in _KINDS.items() if kind in shares]
    note = "Types count each different word or number once. Tokens count every use."
    return Table("Kinds of word", ["kind", "types", "tokens"], rows, note)


def _ngrams(orders: list[NgramStatistics]) -> Table:
    headings = ["order", "total", "distinct", "repeated", "once only"]
    rows = [
        [
            *_numbers(each.order, each.total, each.distinct, each.repeated, each.once_only),
            *_share(each.ten_commonest),
        ]
        for each in orders
    ]
    note = (
        "Counted as an index counts them, with punctuation and the bounds of a sentence as tokens. "
        "The commonest are those of words alone."
    )
    return Table("N-grams", [*headings, "ten commonest: types", "tokens"], rows, note)


def _size(text: Description) -> Table:
    rows = [
        ["on disk", size_text(text.size)],
        ["encoding", text.encoding or "none"],
        ["lines", f"{text.lines:,}"],
        ["characters", f"{text.characters:,}"],
        ["characters in the longest line", f"{text.longest_line:,}"],
    ]
    return Table("Size", ["measure", "value"], rows)


def _cleaning(text: Description) -> Table:
    rows = [[name, f"{getattr(text.cleaning, kind):,}"] for kind, name in _CLEANING.items()]
    return Table("Left out by cleaning", ["what", "count"], rows)


def _listing(title: str, listing: FrequencyList) -> Table:
    return Table(title, ["text", "uses"], [[text, f"{count:,}"] for text, count in listing])


def _numbers(*numbers: int) -> list[str]:
    return [f"{number:,}" for number in numbers]


def _share(share: Share) -> list[str]:
    return ["under 0.01%" if 0 < part < 0.01 else f"{part:.2f}%" for part in vars(share).values()]
