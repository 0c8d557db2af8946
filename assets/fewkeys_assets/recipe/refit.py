"""Fit the engine's parameters again, on text that is held out of the corpus.

It builds the English index without some sources, types those, and moves one parameter at a time for
as long as that saves keys. It prints the new values, for `fewkeys/parameters.py`.
"""

import argparse
import lzma
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, replace
from itertools import chain
from pathlib import Path

import numpy as np

from fewkeys import Engine
from fewkeys.analysis.typist import Score, Typist
from fewkeys.index.model import Index
from fewkeys.indexing import pipeline
from fewkeys.indexing.options import MEGABYTE, BuildOptions, favour
from fewkeys.parameters import Parameters
from fewkeys.text.tokens import START, sentences
from fewkeys_assets.recipe.building import FAVOURED, OWN_TEXTS, among, build

AUTHOR = "blog_mtlynch"
OTHERS = ("empathic_reactions", "email_panza", "gum_wikinews_etc", "polis_comments")
# What people write, by parts. Messages count most.
_MIX_WEIGHTS = {"aac_train": 4, "chitchat_byu": 2, AUTHOR: 2, "consultations_primock57": 1}
_MIX_WEIGHTS |= dict.fromkeys(OTHERS, 2)
LEAST_GAIN = 0.03  # points; less is noise
_STEP = 1.6
_EM_ROUNDS = 200
_SHARES = ("_weight", "_decay", "_step", "_share", "_letter")  # these stay below 1

Measure = Callable[[Parameters], float]


class Trials:
    """A measure for each kind of parameter, in points of keystrokes saved."""

    def __init__(self, args: argparse.Namespace, scratch: Path) -> None:
        self._args, self._index = args, args.index or scratch / "held-out.fkx"
        files = {path.name.partition(".")[0]: path for path in sorted(args.corpus.iterdir())}
        if not self._index.exists():
            build([p for name, p in files.items() if name not in (AUTHOR, *OTHERS)], self._index)
        self._author = _documents(files[AUTHOR], 8 * args.words)
        self._others = [*chain(*(_documents(files[name], args.words) for name in OTHERS))]
        self._scratch = scratch

    def measure_for(self, name: str) -> Measure | None:
        """None if it needs a file that was not given."""
        kind = name.partition("_")[0]
        if kind in ("typo", "new", "misspelling"):
            return self._correcting if self._args.misspellings else None
        if kind == "language":
            return self._switching if self._args.other_language else None
        return {
            "profile": self._learning,
            "own": self._with_own_index,
            "boost": lambda parameters: self._saved(parameters, self._others[::4], boost=True),
        }.get(kind, self._typing)

    def _typing(self, parameters: Parameters) -> float:
        return self._saved(parameters, self._author[: len(self._author) // 4] + self._others)

    def _learning(self, parameters: Parameters) -> float:
        texts = self._author, self._others
        return sum(self._saved(parameters, text, learn=True) for text in texts) / len(texts)

    def _with_own_index(self, parameters: Parameters) -> float:
        half = len(self._author) // 2
        own = self._index_of("own", self._author[:half], "en")
        return self._saved(parameters, self._author[half:] + self._others, [own])

    def _switching(self, parameters: Parameters) -> float:
        lines = "\n".join(_documents(self._args.other_language, 200_000)).splitlines()
        other = self._index_of("other", lines[len(self._others) :], "xx")
        mixed = [" ".join(pair) for pair in zip(self._others, lines, strict=False)]
        return self._saved(parameters, mixed, [other])

    def _correcting(self, parameters: Parameters) -> float:
        """Ten points of corrections among the three count as one of keystrokes."""
        pairs = [line.split("\t") for line in self._args.misspellings.read_text().splitlines()]
        with Engine([self._index], personal=False, parameters=parameters) as engine:
            found = sum(
                right in [each.text.lower() for each in engine.suggest(lead + wrong)]
                for wrong, right in pairs
                for lead in ("", "and ")
            )
        return self._typing(parameters) + 5 * found / len(pairs)

    def _index_of(self, name: str, documents: Sequence[str], language: str) -> Path:
        text, index = self._scratch / f"{name}.txt", self._scratch / f"{name}.fkx"
        if not index.exists():
            text.write_text("\n".join(documents), encoding="utf-8")
            pipeline.build([text], index, BuildOptions(language=language))
        return index

    def _saved(
        self,
        parameters: Parameters,
        documents: Sequence[str],
        more: Sequence[Path] = (),
        *,
        learn: bool = False,
        boost: bool = False,
    ) -> float:
        score, indexes = Score(), [self._index, *more]
        with Engine(indexes, boost=boost, personal=False, parameters=parameters) as engine:
            for document in documents:
                score += Typist(engine, document).type()
                if learn:
                    engine.learn(document)
        return 100 * score.keys_saved / score.characters


def refit(
    parameters: Parameters, names: Sequence[str], measure_for: Callable[[str], Measure | None]
) -> Parameters:
    """One round of coordinate ascent."""
    last: tuple[Measure | None, float] = None, 0.0
    for name in names:
        if not (measure := measure_for(name)):
            print(f"{name}: left as it is, for want of a file to measure it on")
            continue
        best = last[1] if last[0] == measure else measure(parameters)
        start = getattr(parameters, name)
        for step in _STEP, 1 / _STEP:
            while (value := float(f"{getattr(parameters, name) * step:.2g}")) < _bound(name):
                trial = replace(parameters, **{name: value})
                if (score := measure(trial)) < best + LEAST_GAIN:
                    break
                parameters, best = trial, score
            if getattr(parameters, name) != start:
                break
        print(f"{name}: {start:g} -> {getattr(parameters, name):g}, at {best:.2f}", flush=True)
        last = measure, best
    return parameters


def refit_mix(corpus: Path, words: int, scratch: Path) -> None:
    """The shares of the favoured texts, by expectation maximisation on held-out sources."""
    files = [*sorted(corpus.iterdir()), *OWN_TEXTS]
    held_out = {path: _MIX_WEIGHTS.get(path.name.partition(".")[0], 0) for path in files}
    heads = {path: _documents(path, words * n // 2) for path, n in held_out.items() if n}
    kept = [path for path in files if path not in heads]
    for path in (path for path in heads if path.match("aac*")):  # nothing else is of its kind
        kept.append(scratch / path.stem)
        kept[-1].write_text("\n\n".join(_documents(path, 10**9)[len(heads[path]) :]), "utf-8")
    text = "\n".join(chain(*heads.values()))
    groups = [among(kept, favour(each)).patterns for each in FAVOURED] + [("*",)]
    rows = []
    for patterns in groups:
        group = [path for path in kept if any(map(path.match, patterns))]
        options = BuildOptions(
            language="en", keep_secrets=True, size=200 * MEGABYTE, memory=4000 * MEGABYTE
        )
        pipeline.build(group, scratch / "group.fkx", options)
        rows.append(list(_probabilities(Index(scratch / "group.fkx"), text)))
    probabilities = np.array(rows)
    probabilities = probabilities[:, probabilities[-1] > 0]
    shares = np.full(len(groups), 1 / len(groups))
    for _ in range(_EM_ROUNDS):
        shares *= (probabilities / (shares @ probabilities)).mean(axis=1)
    for share, patterns in zip(shares, groups, strict=True):
        print(f"{share:.3f}={','.join(patterns)}")


def _probabilities(index: Index, text: str) -> Iterator[float]:
    """Of each token; zero for an unknown word."""
    for sentence in sentences(text):
        ids = index.encode([START, *sentence])
        for at in range(1, len(ids)):
            yield index.probability(ids[:at], ids[at]) if ids[at] else 0.0


def _bound(name: str) -> float:
    return 1.0 if name.endswith(_SHARES) else float("inf")


def _documents(path: Path, words: int) -> list[str]:
    """The first documents of a compressed text, to about so many words."""
    text = lzma.decompress(path.read_bytes()).decode()
    return text[: words * 6].rpartition("\n")[0].strip().split("\n\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("corpus", type=Path)
    add(
        "--only", nargs="+", default=[""], metavar="PREFIX", help="fit just the parameters so named"
    )
    add("--words", type=int, default=4000, help="to type of each held-out source")
    add("--index", type=Path, help="keep the held-out index here, and use it if it is there")
    add("--misspellings", type=Path, help="lines of a misspelling, a tab and its correction")
    add("--other-language", type=Path, help="a .txt.xz file of text that is not English")
    add("--mix", action="store_true", help="fit the shares of the favoured texts instead")
    args = parser.parse_args()
    names = [field.name for field in fields(Parameters) if field.name.startswith(tuple(args.only))]
    with tempfile.TemporaryDirectory() as scratch:
        if args.mix:
            refit_mix(args.corpus, args.words, Path(scratch))
        else:
            refit(Parameters(), names, Trials(args, Path(scratch)).measure_for)


if __name__ == "__main__":
    main()
