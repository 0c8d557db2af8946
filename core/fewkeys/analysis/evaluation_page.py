"""An evaluation or a comparison as a page."""

from collections import defaultdict
from pathlib import Path
from xml.etree.ElementTree import Element

from fewkeys.analysis.comparison import Comparison, Outcome
from fewkeys.analysis.evaluation import Evaluation, Figures
from fewkeys.analysis.pages import markup
from fewkeys.analysis.pages.charts import Axis, line_chart
from fewkeys.analysis.summary import tables

_MEASURES = {"top3": "next words in the top 3, %", "saved": "keystrokes saved, %"}


def write_page(result: Evaluation | Comparison, out: Path) -> None:
    if isinstance(result, Evaluation):
        title, drawn = "Evaluation", _accuracy(result.total)
    else:
        title, drawn = "Comparison of models", _against_size(result)
    parts = [markup.notes(result.notes), *drawn, *map(markup.table, tables(result))]
    markup.write(out, title, parts)


def _accuracy(total: Figures) -> list[Element]:
    headlines = markup.headlines(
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
    return [headlines, markup.columns(*charts)]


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
    return markup.columns(*charts)
