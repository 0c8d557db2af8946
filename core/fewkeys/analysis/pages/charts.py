"""Line charts, drawn by pygal as SVG that the page's own style sheet colours."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from xml.etree.ElementTree import Element, fromstring

import pygal

from fewkeys.analysis.pages.markup import element

_MOST_DOTS = 12
_MOST_TICKS = 10
_Points = Iterable[tuple[float, float]]


def abbreviated(number: float) -> str:
    for suffix, scale in ("G", 1e9), ("M", 1e6), ("k", 1e3):
        if number >= scale:
            return f"{number / scale:g}{suffix}"
    return f"{number:g}"


@dataclass(frozen=True)
class Axis:
    title: str
    logarithmic: bool = False
    from_zero: bool = False
    label: Callable[[float], str] = abbreviated

    def place(self, value: float) -> float:
        return math.log10(value) if self.logarithmic else value

    def ticks(self, values: list[float]) -> list[dict[str, object]]:
        """Round numbers that span the values."""
        low, high = 0 if self.from_zero else min(values), max(values)
        ticks = _decades(low, high) if self.logarithmic else _steps(low, high)
        return [{"label": self.label(tick), "value": self.place(tick)} for tick in ticks]


def _decades(low: float, high: float) -> list[float]:
    multiples = (1,) if high > 300 * low else (1, 2, 5)
    ticks = [multiple * 10.0**power for power in range(13) for multiple in multiples]
    first = max(tick for tick in ticks if tick <= low)
    last = min(tick for tick in ticks if tick >= high and tick > first)
    return [tick for tick in ticks if first <= tick <= last]


def _steps(low: float, high: float) -> list[float]:
    steps = (multiple * 10**power for power in range(13) for multiple in (1, 2, 5))
    step = next(step for step in steps if high - low < step * (_MOST_TICKS - 1))
    first = math.floor(low / step)
    return [step * at for at in range(first, max(math.ceil(high / step), first + 1) + 1)]


def line_chart(title: str, across: Axis, up: Axis, lines: Mapping[str, _Points]) -> Element:
    """Several lines get a legend of their names."""
    series = {name: list(points) for name, points in lines.items()}
    xs, ys = map(list, zip(*(point for line in series.values() for point in line), strict=True))
    chart = pygal.XY(
        width=520,
        height=320 if len(series) == 1 else 360,
        margin=8,
        margin_right=24,
        margin_bottom=16,
        css=(),
        js=(),
        style=pygal.style.Style(label_font_size=12, title_font_size=12, legend_font_size=12),
        x_title=across.title,
        y_title=up.title,
        x_labels=across.ticks(xs),
        y_labels=up.ticks(ys),
        show_x_guides=True,
        show_dots=len(xs) <= _MOST_DOTS * len(series),
        dots_size=3,
        show_legend=len(series) > 1,
        legend_at_bottom=True,
        truncate_label=-1,
        truncate_legend=-1,
    )
    for name, points in series.items():
        chart.add(name, [(across.place(x), up.place(y)) for x, y in points])
    drawing = _inline(fromstring(chart.render()))
    drawing.attrib = {"viewBox": drawing.attrib["viewBox"], "role": "img", "aria-label": title}
    return element("section", [element("h3", title), drawing])


def _inline(svg: Element) -> Element:
    """Without what only pygal's script would use, and without ids, which would clash."""
    svg.tag = svg.tag.rpartition("}")[2]
    svg.attrib.pop("id", None)
    svg[:] = [_inline(part) for part in svg if not _is_for_script(part)]
    return svg


def _is_for_script(part: Element) -> bool:
    is_tooltip = "tooltip-overlay" in part.get("class", "")
    return is_tooltip or part.tag.endswith(("}defs", "}desc", "}title"))
