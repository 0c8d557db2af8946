"""Self-contained HTML pages, with tables and SVG charts.

A page is built as a tree of elements, so that no text can be taken for markup.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring, tostring

from fewkeys.analysis.tables import Table
from fewkeys.errors import FewkeysError, reason
from fewkeys.storage.atomic import replacing

_MOST_NOTES_SHOWN = 3
_NO_SCRIPTS_OR_NETWORK = "default-src 'none'; style-src 'unsafe-inline'"

_MOST_DOTS = 12
_MOST_TICKS = 10
_Points = Iterable[tuple[float, float]]


def element(tag: str, content: str | Iterable[Element] = "", /, **attributes: str) -> Element:
    """`class_` stands for `class`, and `aria_label` for `aria-label`."""
    names = [name.rstrip("_").replace("_", "-") for name in attributes]
    made = Element(tag, dict(zip(names, attributes.values(), strict=True)))
    if isinstance(content, str):
        made.text = content
    else:
        made.extend(list(content))
    return made


def note(text: str) -> Element:
    return element("p", text, class_="note")


def notes(texts: Sequence[str]) -> Element:
    """Folded away if they are many."""
    paragraphs = list(map(note, texts))
    if len(texts) <= _MOST_NOTES_SHOWN:
        return element("div", paragraphs)
    summary = element("summary", f"{len(texts):,} notes on what was left out")
    return element("details", [summary, *paragraphs])


def columns(*parts: Element) -> Element:
    """Side by side, as far as there is room."""
    return element("div", parts, class_="columns")


def headlines(*figures: tuple[str, str]) -> Element:
    """A row of large figures, each over its name."""
    pairs = [[element("dt", name), element("dd", figure)] for figure, name in figures]
    return element("dl", [element("div", pair) for pair in pairs])


def table(content: Table) -> Element:
    def row(tag: str, cells: Iterable[str]) -> Element:
        kinds = ["name"] * content.names + ["number"] * len(content.headings)
        pairs = zip(cells, kinds, strict=False)
        return element("tr", [element(tag, cell, class_=kind) for cell, kind in pairs])

    head = element("thead", [row("th", content.headings)])
    body = element("tbody", [row("td", cells) for cells in content.rows])
    parts = [element("h3", content.title), element("table", [head, body])]
    return element("section", parts + [note(content.note)] * bool(content.note))


def check_place(out: Path, inputs: Iterable[str | Path] = ()) -> None:
    """Refuse, before any long work, to write where a page would destroy something else."""
    if not out.parent.is_dir():
        raise FewkeysError(f"there is no folder {out.parent}: make it, or choose another place")
    if out.exists() and not (out.is_file() and out.suffix.lower() in (".html", ".htm")):
        raise FewkeysError(f"{out} exists and is not a page: choose a name that ends in .html")
    if any(out.resolve() == Path(path).resolve() for path in inputs):
        raise FewkeysError(f"{out} is one of the files to read: choose another name for the page")


def write(out: Path, title: str, parts: Iterable[Element]) -> None:
    check_place(out)
    head = [
        element("meta", charset="utf-8"),
        element("meta", http_equiv="Content-Security-Policy", content=_NO_SCRIPTS_OR_NETWORK),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("title", title),
        element("style", _STYLE),
    ]
    body = element("body", [element("main", [element("h1", title), *parts])])
    page = element("html", [element("head", head), body], lang="en")
    try:
        with replacing(out) as file:
            text = f"<!DOCTYPE html>\n{tostring(page, 'unicode', method='html')}\n"
            file.write(text.encode(errors="replace"))
    except OSError as error:
        raise FewkeysError(f"cannot write {out} ({reason(error)}): choose another place") from error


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
    import pygal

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


# The charts' colours can be told apart with any kind of colour blindness.
_STYLE = """
:root { color-scheme: light dark; --paper: #fcfbf9; --ink: #22272e; --quiet: #5d6672;
  --rule: #e2e0db; --card: #f2f0eb;
  --0: #0b6fa8; --1: #d0660a; --2: #00896b; --3: #b85c94; --4: #7b7f86; }
@media (prefers-color-scheme: dark) {
  :root { --paper: #191c20; --ink: #e3e5e8; --quiet: #9fa7b2; --rule: #33383f; --card: #22262c;
    --0: #62b3e8; --1: #f0a04b; --2: #3cc4a0; --3: #e08fbf; --4: #a5aab2; }
}
body { margin: 0; background: var(--paper); color: var(--ink);
  font: 15px/1.5 system-ui, "Segoe UI", sans-serif; }
main { max-width: 68rem; margin: 0 auto; padding: 2rem 1.5rem 5rem; }
h1 { font-size: 1.9rem; font-weight: 600; margin: 0 0 1rem; }
h2 { font-size: 1.35rem; font-weight: 600; margin: 3rem 0 0; }
h3 { font-size: 1rem; font-weight: 600; margin: 1.8rem 0 .4rem; }
p { max-width: 46rem; overflow-wrap: anywhere; }
.note { color: var(--quiet); font-size: .87rem; margin: .5rem 0; }
dl { display: flex; flex-wrap: wrap; gap: .75rem; margin: 1.2rem 0; }
dl div { flex: 1 1 8rem; display: flex; flex-direction: column-reverse; justify-content: flex-end;
  padding: .8rem 1rem; border-radius: .5rem; background: var(--card); }
dt { color: var(--quiet); font-size: .87rem; }
dd { margin: 0; font-size: 1.5rem; font-weight: 600; }
section { overflow-x: auto; }
.columns { display: grid; gap: 0 2.5rem;
  grid-template-columns: repeat(auto-fill, minmax(min(24rem, 100%), 1fr)); }
.columns:has(> :nth-child(3)) { grid-template-columns: repeat(auto-fill, minmax(17rem, 1fr)); }
table { width: 100%; border-collapse: collapse; font-size: .9rem; }
th, td { padding: .22rem 0 .22rem 1rem; border-bottom: 1px solid var(--rule); }
th:first-child, td:first-child { padding-left: 0; }
th { color: var(--quiet); font-weight: 500; vertical-align: bottom; }
.name { text-align: left; overflow-wrap: break-word; unicode-bidi: isolate; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
td.number { white-space: nowrap; }
details { border-bottom: 1px solid var(--rule); }
details[open] { padding-bottom: 2rem; }
summary { padding: .5rem 0; cursor: pointer; overflow-wrap: anywhere; }
summary .note { margin-left: .8rem; }

svg { display: block; width: 100%; max-width: 44rem; height: auto; }
svg text { fill: var(--quiet); font-size: 12px; }
svg .background, svg path { fill: none; }
svg .axis .line { stroke: var(--rule); }
svg .axis.x text, svg .title { text-anchor: middle; }
svg .axis.y text { text-anchor: end; }
svg .series .line { stroke: var(--colour); stroke-width: 2; stroke-linejoin: round; }
svg .dot, svg .legend rect { fill: var(--colour); }
svg .color-0 { --colour: var(--0); }
svg .color-1 { --colour: var(--1); }
svg .color-2 { --colour: var(--2); }
svg .color-3 { --colour: var(--3); }
svg .color-4 { --colour: var(--4); }
"""
