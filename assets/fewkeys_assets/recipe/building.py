"""How the English index is built."""

import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from fewkeys.index.vocabulary import sort_key
from fewkeys.indexing import pipeline
from fewkeys.indexing.modelling import Modelled
from fewkeys.indexing.options import MEGABYTE, BuildOptions, Favour, favour
from fewkeys.text.folding import fold
from fewkeys_assets.recipe import rescaling
from fewkeys_assets.recipe.variants import variants
from fewkeys_assets.recipe.vocabulary import Uses, choose_tiers, count_uses
from fewkeys_assets.recipe.word_lists import frequencies, listed, own_words

OWN_TEXTS = sorted(Path(__file__).with_name("texts").glob("*.txt"))
_LEAST_FREQUENCY, _LEAST_OWN_FREQUENCY = 1e-8, 7e-8

# The corpus is mostly talk and prose; people mostly write short messages and letters. `refit --mix`
# fits these shares.
_MESSAGES = "aac*,everyday*,daily*"
FAVOURED = [
    f"0.10={_MESSAGES}",
    f"0.11={_MESSAGES},tatoeba*,common_voice*,ethics*,pratham*",
    "0.04=*chat*,self_dialogue*,persuasion*,casino*,ubuntu*",
    "0.05=stackexchange*,blog*,usesthis*,dolly*,polis*,empathic*",
    "0.04=oanc_slate*,oanc_gov*,gum*,masc*",
    "0.03=email*,letters*",
    "0.07=consultations*,nhs*,govuk*,citizens*,star*,banking*",
]


def build(corpus: Sequence[Path], output: Path) -> None:
    files = [*corpus, *OWN_TEXTS]
    uses = count_uses(files)
    common, rare = choose_tiers(uses)
    with tempfile.TemporaryDirectory() as folder:  # the corpus store stays behind in here
        words, index = Path(folder, "words.txt"), Path(folder, "english.fkx")
        words.write_text("\n".join(common), encoding="utf-8")
        again = Path(folder, "again.txt")  # so that none of our own n-grams is too rare to keep
        again.write_text("\n".join(path.read_text("utf-8") for path in OWN_TEXTS), "utf-8")
        options = BuildOptions(
            order=5,
            language="en",
            min_count=2,
            vocabulary=65_528,
            size=24 * MEGABYTE,
            memory=4000 * MEGABYTE,
            dictionaries=(words,),
            favour=tuple(among(files, favour(each)) for each in FAVOURED),
            word_classes=True,
            keep_secrets=True,
        )
        print(pipeline.build([*files, again], index, options, revise=partial(_revised, uses, rare)))
        shutil.move(shutil.move(index, f"{output}.part"), output)


def _revised(uses: dict[str, Uses], rare: Sequence[str], modelled: Modelled) -> Modelled:
    """With each word nearer its true frequency, the second tier, and the two spellings of words."""
    model, extras, min_counts = modelled
    model = replace(model, words=_in_listed_case(model.words))
    factors = rescaling.factors(model.words, extras["frequencies"], uses)
    shares = extras["frequencies"] * factors
    common = set(map(fold, model.words))
    by_key = {fold(word): word for word in sorted(rare, key=_frequency)}
    found = variants({*model.words, *by_key.values()})
    by_key = {fold(british): british for british, _, _ in found if british.isalpha()} | by_key
    rare = sorted((word for key, word in by_key.items() if key not in common), key=sort_key)
    pairs = [f"{a} {b}{' =' * is_shared}" for a, b, is_shared in found]
    sections = {
        "frequencies": (shares / shares.sum()).astype("<f4"),
        "rare_words": np.frombuffer("\n".join(rare).encode(), np.uint8),
        "rare_frequencies": np.array([_frequency(word) for word in rare], "<f4"),
        "variants": np.frombuffer("\n".join(pairs).encode(), np.uint8),
    }
    return Modelled(rescaling.rescaled(model, factors), {**extras, **sections}, min_counts)


def _in_listed_case(words: list[str]) -> list[str]:
    """Transcribers give medicines a capital, which our own lists show that they lack."""
    present, own, others = set(words), own_words(), listed("-large")
    return [
        lower
        if own.get(lower) == {lower} >= others.get(lower, set()) and lower not in present
        else word
        for word, lower in zip(words, map(str.lower, words), strict=True)
    ]


def _frequency(word: str) -> float:
    """Our own lists hold what these people write more often than most."""
    least = _LEAST_OWN_FREQUENCY if word.lower() in own_words() else _LEAST_FREQUENCY
    return max(frequencies().get(word.lower(), 0.0), least)


def among(files: Sequence[Path], favoured: Favour) -> Favour:
    """Without the patterns of sources that are held out."""
    present = [each for each in favoured.patterns if any(file.match(each) for file in files)]
    return favoured._replace(patterns=tuple(present))
