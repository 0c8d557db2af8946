"""Vocabulary: how much of a dictionary is known, and is offered before its last letter."""

import random

from wordfreq import zipf_frequency

from fewkeys import Engine
from fewkeys.suggest.offensive import is_offensive
from fewkeys_assets.recipe.word_lists import debian
from tests.benchmarks.harness import bench, show

SAMPLE = 5000


def is_offered(engine, word):
    prefixes = (f"the {word[:length]}" for length in range(len(word) - 1, 0, -1))
    offers = (each for prefix in prefixes for each in engine.suggest(prefix))
    return any(each.text.lower() == word and each.kind != "as typed" for each in offers)


def main():
    listed = debian("american", "-large") | debian("british", "-large")
    plain = (word for word in listed if word.isalpha() and word.islower() and len(word) >= 6)
    words = sorted(w for w in plain if zipf_frequency(w, "en") >= 2 and not is_offensive(w))
    with bench(__doc__), Engine(personal=False) as engine:
        known = sum(map(engine.knows, words)) / len(words)
        show(f"of {len(words):,} words, known", "library", f"{known:.1%}")
        offered = sum(is_offered(engine, w) for w in random.Random(1).sample(words, SAMPLE))
        show(f"of {SAMPLE:,} of those, offered", "library", f"{offered / SAMPLE:.1%}")


if __name__ == "__main__":
    main()
