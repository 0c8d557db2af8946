"""Build the English index from a folder of the texts that NOTICE.md credits."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from fewkeys.cli.main import main as fewkeys
from fewkeys_assets import ENGLISH_INDEX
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


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=ENGLISH_INDEX)
    args = parser.parse_args()
    files = [*sorted(args.corpus.iterdir()), EVERYDAY]
    with tempfile.TemporaryDirectory() as folder:  # the index's companion stays behind in here
        words, index = Path(folder, "words.txt"), Path(folder, "english.fkx")
        words.write_text("\n".join(suggestible_words(files)), encoding="utf-8")
        options = [
            "--min-count=2",
            "--size=20M",
            "--vocabulary=65528",
            "--memory=4G",
            "--word-classes",
            f"--dictionary={words}",
        ]
        options += [f"--favour={favoured}" for favoured in FAVOURED]
        status = fewkeys(["index", "build", *map(str, files), "-o", str(index), *options])
        if status == 0:
            shutil.move(shutil.move(index, f"{args.output}.part"), args.output)
    return status


if __name__ == "__main__":
    sys.exit(main())
