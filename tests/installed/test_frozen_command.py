import json
import subprocess
import sys

import pytest

from fewkeys import __version__

TEXT = "The quokka visits Zorblax on Fridays.\n" * 5


def test_it_gives_its_version(person):
    assert person.run("--version").strip() == f"fewkeys {__version__}"


def test_it_completes_and_mends_english(person):
    assert "tomorrow" in person.suggestions("See you tomor")
    assert "receive" in person.suggestions("I will recie")


def test_what_it_learns_is_there_next_time(person):
    person.run("suggest", "--jsonl", given=json.dumps({"learn": TEXT}) + "\n")
    assert "Zorblax" in person.suggestions("The quokka visits Zor")


def test_an_index_is_built_added_to_and_exported(person):
    index, arpa = person.folder / "mine.fkx", person.folder / "mine.arpa"
    person.run("index", "build", person.write("one.txt", TEXT), "-o", index)
    person.run("index", "add", index, person.write("two.txt", "We saw Grünwald today.\n" * 5))
    assert person.suggestions("We saw ", "--index", index)[0] == "Grünwald"

    person.run("index", "export", index, "-o", arpa)
    assert "Zorblax" in arpa.read_text("utf-8")


def test_an_index_is_replaced_while_another_program_has_it_open(person):
    index = person.folder / "mine.fkx"
    person.run("index", "build", "-", "-o", index, given=TEXT)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    reader = person.start("fewkeys", "suggest", "--jsonl", "--index", index, **pipes)

    def ask_reader():
        print(json.dumps({"text": "The quokka visits "}), file=reader.stdin, flush=True)
        return json.loads(reader.stdout.readline())["suggestions"][0].split()[0]

    assert ask_reader() == "Zorblax"
    person.run("index", "build", "-", "-o", index, given=TEXT.replace("Zorblax", "Quuxton"))
    assert ask_reader() == "Zorblax"
    assert person.suggestions("The quokka visits ", "--index", index)[0].startswith("Quuxton")


def test_a_hunspell_dictionary_limits_the_words(person):
    person.write("small.aff", "SET UTF-8\nSFX S Y 1\nSFX S 0 s .\n")
    dictionary, index = person.write("small.dic", "2\nquokka\nvisit/S\n"), person.folder / "a.fkx"
    person.run("index", "build", "-", "-o", index, "--dictionary", dictionary, given=TEXT)
    offered = " ".join(person.suggestions("The quokka ", "--index", index))
    assert set(offered.split()) == {"quokka", "visits"}


def test_it_draws_a_report_and_evaluates(person):
    text, page = person.write("text.txt", TEXT), person.folder / "report.html"
    person.run("report", text, "-o", page)
    assert "<svg" in page.read_text("utf-8")
    assert json.loads(person.run("evaluate", text, "--json"))


def test_boost_knows_what_no_index_does_with_nothing_to_install(person):
    text = "The Eiffel Tower stands in the middle of the French capital, the city of "
    assert "Paris" in person.suggestions(text, "--boost")
    assert "Paris" not in person.suggestions(text)


@pytest.mark.skipif(sys.platform == "darwin", reason="an .app keeps its data elsewhere")
def test_the_bundle_holds_licences_and_no_gpl_library(bundle):
    licences = {path.stem for path in bundle.glob("_internal/fewkeys_assets/licences/*")}
    assert {"fewkeys", "Python", "Qt", "numpy", "marisa-trie", "SmolLM2", "tokenizers"} <= licences
    for name in "Qt", "lxml", "pygal", "spylls", "tqdm", "onnxruntime":
        notice = bundle / f"_internal/fewkeys_assets/licences/{name}.txt"
        assert notice.read_text("utf-8").startswith("The source of ")
    names = " ".join(path.name.lower() for path in bundle.rglob("*"))
    assert [
        name for name in ("readline", "gdbm", "virtualkeyboard", "huggingface") if name in names
    ] == []
