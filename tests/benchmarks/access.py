"""The on-screen keyboard: what scanning costs, and how many shaky presses miss."""

import random
import unicodedata
from collections import Counter
from dataclasses import replace

from fewkeys import Engine
from fewkeys.boost import store
from fewkeys.editing.leaning import meant_key
from fewkeys.editing.scanning import Scanner
from fewkeys.text import layouts
from fewkeys.text.edits import Suggestion
from tests import typist
from tests.benchmarks.boost import opening
from tests.benchmarks.harness import bench, show
from tests.editing.conftest import Field

WORDS = 400
_PLAIN = str.maketrans("‘’“”–—", "''\"\"--")


def typable(text, pages):
    keys = {key for rows in pages.values() for row in rows for key in row} | {" ", "\n"}
    plain = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    kept = "".join(each for each in plain if each.lower() in keys)
    return "\n".join(" ".join(line.split()) for line in kept.strip().splitlines())


def scan_to(rows, name, tally):
    """Each light counts as a step, the first of a round too."""
    scanner, shape = Scanner(is_automatic=True), [len(row) for row in rows]
    while True:
        row = rows[scanner.row]
        tally["steps"] += 1
        if name in (row if scanner.column is None else row[scanner.column :][:1]):
            tally["presses"] += 1
            if scanner.choose(shape):
                return
        else:
            scanner.step(shape)


def scanning(engine, text, pages):
    field, tally, page, is_shifted = Field(engine), Counter(), layouts.LETTERS, False
    logic = field.logic
    logic.capitalises, logic.learns = True, False
    for press in typist.presses(logic, text, pages):
        scan_to([row for row in (logic.suggestions, *pages[page]) if row], press, tally)
        if isinstance(press, Suggestion):
            logic.pick(press.text)
            page = layouts.LETTERS
        elif press in pages:
            page = press
        elif press == layouts.BACKSPACE:
            logic.take_back_capital() or field.types("<")
        elif press != layouts.SHIFT:
            logic.type(layouts.CHARACTERS.get(press) or (press.upper() if is_shifted else press))
            page = layouts.LETTERS if press.isalpha() or press in layouts.CHARACTERS else page
        is_shifted = press == layouts.SHIFT
    return tally + Counter(characters=len(text))


def show_scanning(what, engine, files, order):
    pages, means = layouts.Layout(order, layouts.ENGLISH_ALPHABET).pages, Counter()
    for texts in files:
        tally = sum((scanning(engine, typable(text, pages), pages) for text in texts), Counter())
        means.update({key: tally[key] / tally["characters"] / len(files) for key in tally})
    show(what, "library", f"{means['steps']:.2f} steps, {means['presses']:.2f} presses a character")


def show_leaning(engine, files):
    rows = layouts.Layout("qwerty", layouts.ENGLISH_ALPHABET).pages[layouts.LETTERS][:3]
    width = len(rows[0])
    centres = {
        key: ((x + 0.5) * width / len(row), y)
        for y, row in enumerate(rows)
        for x, key in enumerate(row)
        if key.islower()
    }
    chance, misses, count = random.Random(0), Counter(), 0
    for text in (text for texts in files for text in texts):
        field = Field(engine)
        field.logic.learns = False
        for character in text:
            if (key := character.lower()) in centres:
                count += 1
                likely = field.logic.next_letters("".join(centres))
                for spread in 0.35, 0.5:
                    press = tuple(chance.gauss(at, spread) for at in centres[key])
                    misses[spread, "plain"] += meant_key(press, centres, {}) != key
                    misses[spread, "leaning"] += meant_key(press, centres, likely) != key
            field.changes(field.cursor, field.cursor, character)
    for (spread, kind), missed in misses.items():
        show(f"misses with noise of {spread} keys, {kind}", "library", f"{missed / count:.1%}")


def main():
    with bench(__doc__) as here:
        files = [opening(path, WORDS) for path in here.typing_texts]
        with Engine() as engine:
            engine.settings = replace(engine.settings, suggestion_count=6)
            for order in "frequency", "alphabetical":
                show_scanning(f"six suggestions, {order}", engine, files, order)
            show_leaning(engine, files)
        if store.is_installed():
            with Engine(boost=True) as engine:
                engine.settings = replace(engine.settings, suggestion_count=6)
                show_scanning("six suggestions, frequency, with Boost", engine, files, "frequency")


if __name__ == "__main__":
    main()
