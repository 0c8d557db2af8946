"""Build the English index from a folder of the texts that NOTICE.md credits."""

import argparse
from pathlib import Path

from fewkeys_assets import ENGLISH_INDEX
from fewkeys_assets.recipe.building import build

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=ENGLISH_INDEX)
    args = parser.parse_args()
    build(sorted(args.corpus.iterdir()), args.output)
