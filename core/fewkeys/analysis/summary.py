"""Evaluations and comparisons, as text or as a page with charts."""

from collections import defaultdict
from pathlib import Path
from xml.etree.ElementTree import Element

from fewkeys.analysis import pages
from fewkeys.analysis.comparison import Comparison, Outcome
from fewkeys.analysis.evaluation import Evaluation, Figures, Fit
from fewkeys.analysis.pages import Axis, line_chart
from fewkeys.analysis.tables import Table, plain_text, short_names
from fewkeys.indexing.options import size_text

_TYPING = "top 1 %", "top 3 %", "saved %"
_NO_PERPLEXITY = "Stupid Backoff has no perplexity: its scores are not probabilities."

_MEASURES = {"top3": "next words in the top 3, %", "saved": "keystrokes saved, %"}


def as_text(result: Evaluation | Comparison) -> str:
    return plain_text(tables(result), result.notes)


def tables(result: Evaluation | Comparison) -> list[Table]:
    return _of_evaluation(result) if isinstance(result, Evaluation) else [_of_comparison(result)]


def _of_comparison(comparison: Comparison) -> Table:
    outcomes = comparison.outcomes
    figures = outcomes[0].figures
    return Table(
        f"Methods, orders and sizes, on {figures.words:,} held-out words",
        ["method", "order", "size", "n-grams", *_TYPING, "perplexity", "p50 µs", "p99 µs"],
        [
            [
                *(each.smoothing, str(each.order), size_text(each.size), f"{each.ngrams:,}"),
                *_typing(each.figures),
                _perplexity(each.figures.fits[0]),
                *_times(each.figures),
            ]
            for each in outcomes
        ],
        f"{figures.fits[0].out_of_vocabulary:.2f}% of the words are out of vocabulary. "
        + _perplexity_note([each.figures.fits[0] for each in outcomes]),
    )


def _of_evaluation(evaluation: Evaluation) -> list[Table]:
    files, total = evaluation.files, evaluation.total
    named = list(zip(short_names([each.file for each in files]), files, strict=True))
    named += [(total.file, total)] * (len(files) > 1)
    return tables_of(named)


def tables_of(named: list[tuple[str, Figures]]) -> list[Table]:
    fits = [
        [name, fit.index, _perplexity(fit), f"{fit.out_of_vocabulary:.2f}"]
        for name, each in named
        for fit in each.fits
    ]
    return [
        Table(
            "Typing",
            ["text", "words", *_TYPING, "p50 µs", "p99 µs"],
            [[name, f"{each.words:,}", *_typing(each), *_times(each)] for name, each in named],
            "Top 1 and top 3 are words offered before their first letter. Saved is keystrokes: a "
            "pick costs one and brings its space. The times are a request's median and 99th "
            "percentile.",
        ),
        _running(
            "Words offered in the top 3, by letters typed (%)",
            [(name, each.by_letters) for name, each in named],
        ),
        _running(
            "Words offered before a letter, by suggestions shown (%)",
            [(name, each.by_suggestions) for name, each in named],
        ),
        Table(
            "Each index alone",
            ["text", "index", "perplexity", "out of vocabulary %"],
            fits,
            _perplexity_note([fit for _, each in named for fit in each.fits]),
            names=2,
        ),
    ]


def _typing(figures: Figures) -> list[str]:
    return [f"{share:.1f}" for share in (figures.top1, figures.top3, figures.saved)]


def _perplexity(fit: Fit) -> str:
    return "has none" if fit.perplexity is None else f"{fit.perplexity:,.1f}"


def _perplexity_note(fits: list[Fit]) -> str:
    note = "Perplexity is over known words, punctuation and sentence ends; lower is better."
    return f"{note} {_NO_PERPLEXITY}" if any(fit.perplexity is None for fit in fits) else note


def _times(figures: Figures) -> list[str]:
    return [f"{figures.p50_microseconds:,}", f"{figures.p99_microseconds:,}"]


def _running(title: str, curves: list[tuple[str, dict[int, float]]]) -> Table:
    rows = [[name, *(f"{share:.1f}" for share in curve.values())] for name, curve in curves]
    return Table(title, ["text", *map(str, curves[0][1])], rows)


def write_page(result: Evaluation | Comparison, out: Path) -> None:
    if isinstance(result, Evaluation):
        title, drawn = "Evaluation", _accuracy(result.total)
    else:
        title, drawn = "Comparison of models", _against_size(result)
    parts = [pages.notes(result.notes), *drawn, *map(pages.table, tables(result))]
    pages.write(out, title, parts)


def _accuracy(total: Figures) -> list[Element]:
    headlines = pages.headlines(
        (f"{total.saved:.1f}%", "of keystrokes saved"),
        (f"{total.top3:.1f}%", "of next words in the top 3"),
        (f"{total.top1:.1f}%", "of next words first"),
        (f"{total.words:,}", "words typed"),
    )
    offered = Axis("words offered, %", from_zero=True)
    curves = {"letters typed": total.by_letters, "suggestions shown": total.by_suggestions}
    charts = [
        line_chart(f"By {across}", Axis(across), offered, {"all": curve.items()})
        for across, curve in curves.items()
    ]
    return [headlines, pages.columns(*charts)]


def _against_size(comparison: Comparison) -> list[Element]:
    methods, orders = defaultdict(list), defaultdict(list)
    for outcome in sorted(comparison.outcomes, key=lambda outcome: outcome.order):
        if outcome.order == comparison.order:
            methods[outcome.smoothing].append(outcome)
        if outcome.smoothing == comparison.smoothing:
            orders[f"order {outcome.order}"].append(outcome)
    return [
        _charts(f"Methods, at order {comparison.order}", methods),
        _charts(f"Orders, with {comparison.smoothing}", orders),
    ]


def _charts(title: str, groups: dict[str, list[Outcome]]) -> Element:
    size, charts = Axis("size of the index, bytes", logarithmic=True), []
    for measure, meaning in _MEASURES.items():
        lines = {
            name: [(each.size, getattr(each.figures, measure)) for each in outcomes]
            for name, outcomes in groups.items()
        }
        charts.append(line_chart(title, size, Axis(meaning), lines))
    return pages.columns(*charts)
