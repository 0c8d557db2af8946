"""For each parser: spoil an input, and use whatever is accepted. A refusal must be one line."""

import gzip
import io
import json
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import asdict
from functools import cached_property

import marisa_trie
import numpy as np

from fewkeys import Engine
from fewkeys.app import drafts, index_registry, recent_files
from fewkeys.app.settings import Settings
from fewkeys.app.text_files import TextFile
from fewkeys.cli import jsonl, suggest
from fewkeys.cli.main import main
from fewkeys.errors import FewkeysError
from fewkeys.index.model import KEY_OFFSET, Index
from fewkeys.indexing.arpa import export_arpa
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.pipeline import build
from fewkeys.profile import import_export
from fewkeys.storage import container, folders
from fewkeys.text.tokens import scan
from tests.fuzz import mutations

TEXT = "The cat sat on the mat.\nThe dog sat on the rug, and Quorvath saw the cat's café.\n"
TYPED = ["", "The ", "The cat sat on ", "The dog sat on the m", "Quorvath saw teh", "cat thecat"]


class Cases:
    def __init__(self, folder, general=None):
        self._folder = folder
        self._text = self._file("text.txt", TEXT.encode())
        self._index = folder / "good.fkx"
        build([self._text], self._index, BuildOptions())
        self._general = general or self._index

    def index(self, chance):
        header, sections = container.read(self._index)
        classes = np.arange(len(sections["unigrams"]), dtype="<u2") % 3
        sections |= {"topics": classes, "affinities": np.full(3**2, 140, "u1")}
        sections |= {"roles": classes, "transitions": np.full(3**3, 140, "u1")}
        for _ in range(chance.choice([1, 1, 2, 3])):
            if chance.random() < 0.25:
                changed = mutations.value(chance, header)
                header = changed if isinstance(changed, dict) else header
            elif len(sections[name := chance.choice(list(sections))]):
                sections[name] = self._spoilt_section(chance, name, sections[name])
        if chance.random() < 0.05:
            del sections[chance.choice(list(sections))]
        path = self._folder / "forged.fkx"
        container.write(path, header, sections)
        _command("index", "info", path)
        _command("index", "export", path, "-o", self._folder / "out.arpa")
        if not _command("evaluate", self._text, "--index", path, "--json"):
            return False
        for indexes in [path], [self._general, path]:
            with Engine(indexes, personal=False) as engine:
                _write_with(engine)
        return True

    def _spoilt_section(self, chance, name, section):
        if name == "words":
            words = mutations.lines(chance, section.tobytes().decode(errors="replace"))
            return np.frombuffer(words, "u1")
        if name == "contexts":  # a sound trie of unsound keys: other bytes can crash marisa
            good = Index(self._index)
            keys = good.contexts.keys()
            stranger = chr(KEY_OFFSET + chance.choice([-9000, 9, 5000]))
            keys[chance.randrange(len(keys))] = stranger * chance.choice([0, 1, 2, 4, 9])
            return np.frombuffer(marisa_trie.Trie(keys).tobytes(), "u1")
        with np.errstate(all="ignore"):
            return mutations.array(chance, section)

    def arpa(self, chance):
        data = mutations.lines(chance, self._arpa)
        if chance.random() < 0.1:
            data = mutations.octets(chance, gzip.compress(data, mtime=0))
        out = self._folder / "imported.fkx"
        if not _command("index", "import", self._file("model.arpa", data), "-o", out):
            return False
        with Engine([out], personal=False) as engine:
            _write_with(engine)
        return True

    def profile(self, chance):
        original = chance.choice([*[self._export] * 4, "cat\n1. dog, rug\n# pets\nC++"])
        path = self._file("profile.txt", mutations.lines(chance, original))
        assert _command("profile", "erase", "--yes")
        if not _command("profile", "import", path):
            return False
        with Engine([self._index]) as engine:
            _write_with(engine)
            assert not engine.take_problems()
        assert _command("profile", "export")
        return True

    def request(self, chance):
        text, after = mutations.text(chance), mutations.text(chance)
        request = chance.choice([{"text": text, "after": after}, {"learn": text + after}])
        for line in json.dumps(request).encode(), mutations.as_json(chance, request):
            answered = jsonl.respond(self._engine, line, suggest.answer, "")
            assert set(answered) <= {"suggestions", "error"}

    def text(self, chance):
        before, after = mutations.text(chance), mutations.text(chance, 3)
        for chunk in before.split():
            assert all(token and start < end for token, start, end in scan(chunk))
        for suggestion in self._engine.suggest(before, after):
            assert suggestion.text
            assert 0 <= suggestion.edit.start <= len(before) <= suggestion.edit.end

    def settings(self, chance):
        self._own_file("settings.json", mutations.as_json(chance, asdict(Settings())))
        settings = Settings.load()
        settings.save()
        assert Settings.load() == settings

    def draft(self, chance):
        fields = {"version": 1, "cursor": 3, "path": str(self._text), "stamp": [1, 2]}
        self._own_file("drafts/1.draft", mutations.as_json(chance, fields) + b"\nDear Ann")
        newer = []
        found = drafts.left_behind(newer.append)
        if newer:
            return
        [(slot, draft)] = found
        slot.release()
        assert "Dear Ann" in draft.text
        with suppress(FewkeysError):
            TextFile.open(self._folder / (draft.path or ""))

    def recent_files(self, chance):
        self._own_file("recent.json", mutations.as_json(chance, {"files": [str(self._text)]}))
        for path in recent_files.files():
            with suppress(FewkeysError):
                TextFile.open(path)
        recent_files.add(self._text)
        assert recent_files.files()[0] == self._text

    def label(self, chance):
        index_registry.erase_all()
        label = index_registry.create("Letters", "en").folder / "label.json"
        label.write_bytes(mutations.as_json(chance, json.loads(label.read_bytes())))
        if index_registry.problems():  # its version has become a newer one
            return
        [entry] = index_registry.labels()
        entry.save()
        assert index_registry.labels() == [entry]

    @cached_property
    def _engine(self):
        return Engine([self._general], personal=False)

    @cached_property
    def _arpa(self):
        export_arpa(self._index, self._folder / "good.arpa")
        return (self._folder / "good.arpa").read_text(encoding="utf-8")

    @cached_property
    def _export(self):
        with Engine([self._index], personal=False) as engine:
            for _ in range(2):
                engine.learn("The cat sat on Zorbin.")
            engine.profile.add_word("Quorvath")
            engine.profile.block("rug")
            engine.profile.set_snippet("teh", "See you soon")
            return import_export.exported(engine.profile)

    def _file(self, name, data):
        (self._folder / name).write_bytes(data)
        return self._folder / name

    def _own_file(self, name, data):
        path = folders.home() / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def _command(*arguments):
    """Whether it succeeded. If not, it has said why in one line."""
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as complaints:
        status = main(list(map(str, arguments)))
    assert len(complaints.getvalue().splitlines()) == status
    return status == 0


def _write_with(engine):
    for _ in range(2):
        for before in TYPED:
            assert all(each.text.strip() for each in engine.suggest(before))
        engine.learn(TEXT + "The cat sat on Zorbin.")
