"""The options with which the English index is built."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from fewkeys.indexing import pipeline
from fewkeys.indexing.options import MEGABYTE, BuildOptions, Favour, favour
from fewkeys_assets.recipe.vocabulary import suggestible_words

EVERYDAY = Path(__file__).with_name("everyday.txt")

# The corpus is mostly talk and prose; people mostly write short messages. These shares were fitted
# by expectation maximisation to sources that were held out of the corpus.
FAVOURED = [
    "0.05=aac*,everyday*",
    "0.18=aac*,everyday*,tatoeba*,common_voice*,ethics*,pratham*",
    "0.08=*chat*,self_dialogue*,persuasion*,casino*,ubuntu*",
    "0.08=stackexchange*,blog*,usesthis*,dolly*,polis*,empathic*",
    "0.05=oanc_slate*,oanc_gov*,gum*,masc*",
]


def build(corpus: Sequence[Path], output: Path) -> None:
    files = [*corpus, EVERYDAY]
    with tempfile.TemporaryDirectory() as folder:  # the corpus store stays behind in here
        words, index = Path(folder, "words.txt"), Path(folder, "english.fkx")
        words.write_text("\n".join(suggestible_words(files)), encoding="utf-8")
        options = BuildOptions(
            min_count=2,
            vocabulary=65_528,
            memory=4000 * MEGABYTE,
            dictionaries=(words,),
            favour=tuple(_among(files, favour(each)) for each in FAVOURED),
            word_classes=True,
        )
        print(pipeline.build(files, index, options))
        shutil.move(shutil.move(index, f"{output}.part"), output)


def _among(files: Sequence[Path], favoured: Favour) -> Favour:
    """Without the patterns of sources that are held out."""
    present = [each for each in favoured.patterns if any(file.match(each) for file in files)]
    return favoured._replace(patterns=tuple(present))
