"""`fewkeys report` and `fewkeys evaluate`, and the pages that they write."""

import json
import os
from collections import Counter
from html.parser import HTMLParser

import pytest

from fewkeys.cli.main import main


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = Counter(), set(), ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data + " "


@pytest.fixture
def text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    drinks = ["tea", "milk", "juice", "water", "coffee"]
    (tmp_path / "text.txt").write_text("\n\n".join(f"We like {drink}." for drink in drinks))
    return tmp_path / "text.txt"


def test_a_report_is_one_page_with_charts_and_the_figures_of_its_json(text, tmp_path, capsys):
    assert main(["report", "text.txt", "-o", "report.html", "--json"]) == 0
    total, page = json.loads(capsys.readouterr().out)["total"], Page(tmp_path / "report.html")
    assert total["ngrams"][1]["commonest"][0] == ["we like", 5]
    assert "we like 5" in page.text
    assert page.tags["svg"] == 2
    assert not page.attributes & {"src", "href", "xlink:href"}
    assert "url(" not in page.text


@pytest.mark.skipif(os.name == "nt", reason="no file can have such a name")
@pytest.mark.parametrize("command", ["report", "evaluate"])
def test_markup_in_a_file_or_its_name_stays_text(text, tmp_path, command):
    name = "<img src=x onerror=alert(1)>&amp;.txt"
    (tmp_path / name).write_text("<script>alert('tea')</script> <b>tea</b>")
    assert main([command, "text.txt", name, "-o", "page.html"]) == 0
    page = Page(tmp_path / "page.html")
    assert name in page.text
    assert not page.tags.keys() & {"img", "script", "b"}


def test_a_report_on_a_folder_leaves_out_its_own_earlier_page(text, tmp_path):
    assert main(["report", ".", "-o", "report.html"]) == 0
    first = (tmp_path / "report.html").read_bytes()
    assert main(["report", ".", "-o", "report.html"]) == 0
    assert (tmp_path / "report.html").read_bytes() == first


def test_evaluate_prints_the_same_figures_as_text_and_as_json(text, make_index, capsys):
    command = ["evaluate", "text.txt", "--index", str(make_index("we like tea"))]
    assert main([*command, "--json"]) == 0
    total = json.loads(capsys.readouterr().out)["total"]
    assert main(command) == 0
    row = capsys.readouterr().out.splitlines()[2].split()
    assert row[:5] == [
        "text.txt",
        "15",
        *(f"{total[key]:.1f}" for key in ("top1", "top3", "saved")),
    ]


def test_a_comparison_names_every_method_and_draws_accuracy_against_size(text, tmp_path, capsys):
    assert main(["evaluate", "text.txt", "--compare", "--order", "3", "-o", "models.html"]) == 0
    printed, page = capsys.readouterr().out, Page(tmp_path / "models.html")
    for method in "kneser-ney", "katz", "interpolation", "stupid-backoff", "add-k":
        assert method in printed
        assert method in page.text
    assert "has none" in printed
    assert page.tags["svg"] == 4


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("report text.txt", "add `-o report.html`"),
        ("report missing.txt --json", "does not exist"),
        ("report text.txt -o text.txt", "is not a page"),
        ("report text.txt -o nowhere/report.html", "no folder"),
        ("evaluate text.txt -o text.txt", "is not a page"),
        ("evaluate text.txt --holdout 10", "below 1"),
        ("evaluate text.txt --holdout 0.2 --index a.fkx", "leave out --index"),
        ("evaluate text.txt --order 3", "need --holdout"),
        ("evaluate text.txt --words 0", "1 or more"),
    ],
)
def test_a_mistake_gets_one_line_and_costs_no_text(text, capsys, arguments, cause):
    before = text.read_bytes()
    assert main(arguments.split()) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert text.read_bytes() == before
