"""Pages as trees of elements, so that no text can be taken for markup."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from fewkeys.analysis.pages.style import STYLE
from fewkeys.analysis.tables import Table
from fewkeys.errors import FewkeysError, reason
from fewkeys.storage.atomic import replacing

_MOST_NOTES_SHOWN = 3
_NO_SCRIPTS_OR_NETWORK = "default-src 'none'; style-src 'unsafe-inline'"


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
        element("style", STYLE),
    ]
    body = element("body", [element("main", [element("h1", title), *parts])])
    page = element("html", [element("head", head), body], lang="en")
    try:
        with replacing(out) as file:
            text = f"<!DOCTYPE html>\n{tostring(page, 'unicode', method='html')}\n"
            file.write(text.encode(errors="replace"))
    except OSError as error:
        raise FewkeysError(f"cannot write {out} ({reason(error)}): choose another place") from error
