"""For each parser: spoil an input, and use whatever is accepted. A refusal must be one line."""

import gzip
import io
import json
import shutil
import sqlite3
from contextlib import closing, redirect_stderr, redirect_stdout, suppress
from dataclasses import asdict
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import marisa_trie
import numpy as np

from fewkeys import Engine
from fewkeys.app import cleared_text, drafts, index_registry, recent_files
from fewkeys.app.settings import Settings
from fewkeys.app.text_files import TextFile
from fewkeys.cli import check, jsonl, suggest
from fewkeys.cli.main import main
from fewkeys.errors import FewkeysError
from fewkeys.index.model import KEY_OFFSET, Index
from fewkeys.indexing.arpa import export_arpa
from fewkeys.indexing.options import BuildOptions
from fewkeys.indexing.pipeline import build
from fewkeys.indexing.reading import Findings, UnreadableError, read_text
from fewkeys.profile import database, import_export
from fewkeys.profile.personal import Profile
from fewkeys.storage import container, folders
from fewkeys.storage.decoding import NotTextError, decode
from fewkeys.storage.encodings import CHOICES
from fewkeys.text.secrets import secret_spans, without_secrets
from fewkeys.text.tokens import scan
from fewkeys_desktop.speech import sentences, ssip
from tests.fuzz import documents, mutations

TEXT = "The cat sat on the mat.\nThe dog sat on the rug, and Quorvath saw the cat's café.\n"
TYPED = ["", "The ", "The cat sat on ", "The dog sat on the m", "Quorvath saw teh", "cat thecat"]
TYPED += ["The colo", "The quokk", "The quokkaz"]
MISTAKES = "Their is teh cat, alot of `code` <b>and</b> a/b. Dr. Lee dont no.\nIl est là. Color it!"
SECRETS = "My pass word is:\n1. aB3$xYz9q\n\nThe door code 4821. 4111 1111 1111 1111 a@b.c pin it."
REPLIES = "208 OK\r\n249-en\ten-GB\tnone\r\n249 OK\r\n700-1\r\n700-1\r\n700-0\r\n700 MARK\r\n"
FIRST_PROFILE = Path(__file__).parents[1] / "released/1.0.0/home" / database.NAME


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
        sections |= {
            "rare_words": np.frombuffer("éclair\nquokka\nQuokkas\nzebu".encode(), "u1"),
            "rare_frequencies": np.full(4, 1e-6, "<f4"),
            "variants": np.frombuffer(b"colour color\nmatt mat =\ncatt cat", "u1"),
        }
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
                engine.check("The catt sat on teh quokkaz.")
        return True

    def _spoilt_section(self, chance, name, section):
        if name in ("words", "rare_words", "variants"):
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

    def stored_profile(self, chance):
        """A changed byte or, as an editor of databases would leave it, a changed value."""
        shutil.rmtree(folders.home(), ignore_errors=True)
        data = chance.choice([self._stored, self._stored, FIRST_PROFILE.read_bytes()])
        at = chance.choice([chance.randrange(100), *chance.choices(range(len(data)), k=3)])
        if is_byte := chance.random() < 0.6:
            data = data[:at] + chance.randbytes(1) + data[at + 1 :]
        self._own_file(database.NAME, data)
        if not is_byte:
            _change_a_column(chance, folders.home() / database.NAME)
        with Engine([self._index]) as engine:
            _write_with(engine)
            import_export.exported(engine.profile)
        problems = engine.take_problems()
        assert not any("\n" in problem for problem in problems)
        assert any(folders.home().glob(f"{database.NAME}*"))
        return not problems

    def word_list(self, chance):
        profile = Profile(None)
        path = self._file(*documents.spoilt(chance, "word-lists"))
        before = import_export.exported(profile)
        try:
            import_export.import_file(profile, path)
        except FewkeysError as error:
            _check_refusal(error)
            assert import_export.exported(profile) == before
            return False
        import_export.export_profile(profile, path)
        import_export.import_file(other := Profile(None), path)
        assert import_export.exported(other) == import_export.exported(profile)
        return True

    def document(self, chance, kind):
        path = self._file(*documents.spoilt(chance, kind))
        findings = Findings(chance.choice(list(CHOICES)) if chance.random() < 0.1 else None)
        try:
            assert all(block.decode().endswith("\n") for block in read_text(path, findings))
        except UnreadableError as error:
            _check_refusal(error)
            return False
        assert not any("enough memory" in line for line in findings.skipped)
        return True

    def folder(self, chance):
        """A good file's words are kept whatever lies beside it, in a Maildir or not."""
        shutil.rmtree(folder := self._folder / "folder", ignore_errors=True)
        for part in chance.choice([["cur"], ["cur", "new", "tmp"]]):
            (folder / part).mkdir(parents=True)
        shutil.copy(self._text, folder / "cur")
        for kind in chance.sample(documents.KINDS, 4):
            name, data = documents.spoilt(chance, kind)
            (folder / "cur" / name).write_bytes(data)
        build([folder], self._folder / "folder.fkx", BuildOptions(language="en"))
        assert "Quorvath" in Index(self._folder / "folder.fkx").vocabulary.ids

    def decoding(self, chance):
        _, data = documents.spoilt(chance, "encodings")
        with suppress(NotTextError):
            decoded = decode(data)
            assert decoded.has_bad_bytes or decoded.text == data.decode(decoded.encoding)

    def check(self, chance):
        text = mutations.passage(chance, MISTAKES)
        marks = jsonl.respond(self._english, json.dumps({"text": text}).encode(), check._answer, "")
        _check_spans([mark[:2] for mark in marks["marks"]], text)
        line = mutations.as_json(chance, {"text": MISTAKES})
        assert set(jsonl.respond(self._english, line, check._answer, "")) <= {"marks", "error"}
        path = self._file("letter.txt", mutations.markup(chance, MISTAKES.encode()))
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as complaints:
            status = check._check_file(self._english, path, None)
        assert status - 1 <= len(complaints.getvalue().splitlines()) <= 1

    def secrets(self, chance):
        text = mutations.passage(chance, SECRETS)
        _check_spans(secret_spans(text), text)
        assert "hunter2" not in without_secrets(f"{text}\n\nMy password is hunter2.")

    def spoken(self, chance):
        text = mutations.passage(chance, MISTAKES)
        found = list(sentences.sentences(text))
        assert all(0 < words[-1].end - words[0].start <= 600 for words in found)
        words = [word for words in found for word in words]
        _check_spans([word[1:] for word in words], text)
        assert all(word.text.encode() == text[word.start : word.end].encode() for word in words)

    def speech_replies(self, chance):
        data = io.BytesIO(mutations.markup(chance, REPLIES.encode()))
        for code, lines in ssip.replies(io.TextIOWrapper(data, "utf-8", "replace")):
            assert len(code) <= 3
            assert not {"\r", "\n"} & set("".join(lines))  # they are sent back in commands

    def cleared(self, chance):
        self._own_file("cleared.json", mutations.as_json(chance, {"version": 1, "text": TEXT}))
        if not cleared_text.problems():
            assert isinstance(cleared_text.read(), str)
            cleared_text.keep(f"Dear Ann.\n{mutations.text(chance)}")
            assert cleared_text.read().startswith("Dear Ann.")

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
    def _english(self):
        return Engine(personal=False)

    @cached_property
    def _stored(self):
        with Engine([self._index]) as engine:
            import_export.import_file(engine.profile, self._file("export", self._export.encode()))
        return (folders.home() / database.NAME).read_bytes()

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


def _check_refusal(error):
    assert len(str(error).splitlines()) == 1
    assert not isinstance(error.__cause__, MemoryError)


def _check_spans(spans, text):
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    assert all(a <= b for a, b in pairwise(edges))


def _change_a_column(chance, path):
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        columns = file.execute(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
        ).fetchall()
        value = chance.choice([None, 0, -1, 2**62, 1e300, -1e300, "", "a\tb\n", b"", b"\xff"])
        with suppress(sqlite3.IntegrityError):
            file.execute("UPDATE {} SET {} = ?".format(*chance.choice(columns)), [value])
        if chance.random() < 0.5:
            file.execute("VACUUM")


def _write_with(engine):
    for _ in range(2):
        for before in TYPED:
            assert all(each.text.strip() for each in engine.suggest(before))
        engine.learn(TEXT + "The cat sat on Zorbin.")
