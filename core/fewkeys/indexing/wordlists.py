"""Lists of words to allow or to block: a word a line, or a Hunspell dictionary."""

import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from fewkeys.errors import FewkeysError, reason
from fewkeys.storage.decoding import NotTextError, decode
from fewkeys.storage.temporary import temporary_folder
from fewkeys.text.folding import spelling
from fewkeys.text.languages import Language

LARGEST_LIST = 100_000_000


class WordList(NamedTuple):
    """A list's contents, which the corpus store keeps in case its files are deleted."""

    name: str
    words: bytes
    affixes: bytes | None
    doubt: str | None = None
    """About its encoding."""


def read_word_list(path: Path, encoding: str | None = None) -> WordList:
    """A Hunspell dictionary may be named by its .dic or its .aff file, or by their common stem."""
    stem = path.with_suffix("") if path.suffix in (".dic", ".aff") else path
    words, affixes = Path(f"{stem}.dic"), Path(f"{stem}.aff")
    if affixes.is_file() and (path != stem or not path.exists()):
        return WordList(words.name, _contents(words), _contents(affixes))
    try:
        decoded = decode(_contents(path), encoding)
    except NotTextError as error:
        raise FewkeysError(f"cannot read {path} as a list of words: {error}") from error
    return WordList(path.name, decoded.text.encode(errors="replace"), None, decoded.doubt(path))


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_LIST + 1)
    except OSError as error:
        raise FewkeysError(f"cannot read {path} ({reason(error)}): check its name") from error
    if len(data) > LARGEST_LIST:
        raise FewkeysError(f"{path} is over {LARGEST_LIST // 10**6} MB: choose a list of words")
    return data


class WordSet:
    """The words of several lists together."""

    def __init__(self, lists: Sequence[WordList], language: Language) -> None:
        self._language = language
        self._listed: set[str] = set()
        self._spellers: list[Callable[[str], bool]] = []
        for name, words, affixes, _ in lists:
            try:
                if affixes is None:
                    self._listed.update(_listed(words))
                else:
                    self._spellers.append(_hunspell(words, affixes))
            except Exception as error:  # spylls has no error of its own
                raise FewkeysError(f"cannot read {name} as a list of words: {error}") from error
        self._lowered = set(map(language.lower, self._listed))

    def has_exactly(self, word: str) -> bool:
        return word in self._listed or any(knows(word) for knows in self._spellers)

    def __contains__(self, word: str) -> bool:
        """Whether the word is listed in any case."""
        if self._language.lower(word) in self._lowered:
            return True
        return any(knows(word) or knows(self._language.upper(word)) for knows in self._spellers)


def _listed(data: bytes) -> list[str]:
    lines = [line for line in decode(data).text.splitlines() if not line.startswith("#")]
    text = spelling(" ".join(lines))
    if lines and lines[0].strip().isdecimal() and "/" in text:
        raise FewkeysError("it is half of a Hunspell dictionary, so put its .aff file beside it")
    return text.replace(",", " ").split()


def _hunspell(words: bytes, affixes: bytes) -> Callable[[str], bool]:
    from spylls.hunspell import Dictionary

    # spylls reads only from files, and leaves closing them to the garbage collector.
    with (
        temporary_folder() as folder,
        warnings.catch_warnings(action="ignore"),
    ):
        Path(folder, "list.dic").write_bytes(words)
        Path(folder, "list.aff").write_bytes(affixes)
        lookup: Callable[[str], bool] = Dictionary.from_files(str(Path(folder, "list"))).lookup
    return lookup
