"""Safety: words lost to picks, words mended by a click, and misspellings that are learned."""

import random
import re
from pathlib import Path

from fewkeys import Engine
from fewkeys.text.document import Document
from tests.benchmarks.harness import bench, show

PLACES = 3000
DICTIONARIES = Path("/usr/share/dict").glob("*-english-huge")
RARE_WORDS = Path(__file__).parents[1] / "profile/rare_words.txt"


def insertions(engine, texts):
    """Leave a word out, go back and type it before the next one, and pick it once it shows."""
    lines = [line for path in texts for line in path.read_text(encoding="utf-8").splitlines()]
    pattern = re.compile(r"(?<!\S)([A-Za-z]{2,}) (?=[A-Za-z])")
    places = [(line, match) for line in lines for match in pattern.finditer(line)]
    picks = lost = 0
    for line, match in random.Random(1).sample(places, PLACES):
        word, at = match[1], match.start()
        document = Document(line[:at] + line[match.end() :])
        for position, letter in enumerate(word, at):
            document.replace(position, position, letter, typed=True)
            offered = engine.suggest_in(document, position + 1)
            if pick := next((each for each in offered if each.text.lower() == word.lower()), None):
                picks += 1
                lost += pick.edit.apply(document.text).lower() != line.lower()
                break
    show(
        f"a forgotten word, in {PLACES:,} places", "library", f"{lost} of {picks:,} picks lose one"
    )


def clicks(engine, pairs):
    def mends(wrong, right, depth):
        document = Document(f"It is {wrong} now")
        offered = engine.suggest_in(document, len("It is ") + depth)
        return f"it is {right} now" in [each.edit.apply(document.text).lower() for each in offered]

    from_the_end = [(wrong, right) for wrong, right in pairs if mends(wrong, right, len(wrong))]
    inside = [mends(*pair, depth) for pair in from_the_end for depth in range(1, len(pair[0]))]
    figure = f"{sum(inside) / len(inside):.1%} of {len(inside):,} clicks"
    show("a click inside a word that its end mends", "library", figure)


def learned_from_one_use(words):
    with Engine(personal=False) as engine:
        for word in words:
            engine.learn(f"We spoke about {word} today.")
        count = len(set(words).intersection(engine.profile.words.words))
    return f"{count} of {len(set(words)):,}: {count / len(set(words)):.1%}"


def main():
    with bench(__doc__) as here, Engine(personal=False) as engine:
        rows = (here.shared / "eval/typos.tsv").read_text(encoding="utf-8").lower().splitlines()
        pairs = [row.split("\t") for row in rows]
        listed = {word for path in DICTIONARIES for word in path.read_text().lower().split()}
        insertions(engine, here.typing_texts)
        clicks(engine, pairs)
        unlisted = [wrong for wrong, _ in pairs if wrong not in listed]
        show("misspellings in no dictionary, learned", "library", learned_from_one_use(unlisted))
        rare = RARE_WORDS.read_text(encoding="utf-8").split()
        show("rare names and terms, learned", "library", learned_from_one_use(rare))


if __name__ == "__main__":
    main()
