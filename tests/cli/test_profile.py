import pytest

from fewkeys.cli.main import main


@pytest.fixture
def run(capsys):
    def run(*arguments, status=0):
        assert main(["profile", *map(str, arguments)]) == status
        return "".join(capsys.readouterr())

    return run


def test_words_are_added_blocked_and_forgotten(run, home):
    run("add", "Tadhg", "Oisín")
    run("block", "Moist", "damp")
    run("unblock", "damp")
    run("forget", "tadhg")
    assert (run("list"), run("list", "blocked")) == ("Oisín\tadded\n", "moist\n")
    assert f"folder: {home}\n" in run("info")


def test_snippets_are_set_and_removed(run):
    run("snippet", "sg", "Love,\nSam")
    assert run("list", "snippets") == "sg\tLove, ⏎ Sam\n"
    assert "snippet sg still holds it" in run("forget", "Sam")
    run("snippet", "sg", "--remove")
    assert "no snippet 'sg'" in run("snippet", "sg", "--remove", status=1)


def test_erasing_needs_a_yes_and_an_export_restores_the_profile(run, home, tmp_path):
    run("add", "Tadhg")
    (home / "drafts").mkdir()
    (home / "drafts" / "1.draft").write_text("Dear Tadhg")
    (home / "profile.sqlite.damaged-earlier").write_text("Tadhg")
    run("export", tmp_path / "mine.txt")
    assert "--yes" in run("erase", status=1)
    run("erase", "--yes")
    assert [path for path in home.rglob("*") if path.is_file()] == []
    assert run("import", tmp_path / "mine.txt") == "Imported 1 word\n"
    assert run("export") == "fewkeys-profile\t1\nadded\tTadhg\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["add", "two words"], "no space"),
        (["add", "\udcff"], "cannot be added"),
        (["snippet", "sg", " "], "needs a text"),
        (["import", "missing.txt"], "cannot import missing.txt"),
        (["export", "missing/out.txt"], "cannot write"),
    ],
)
def test_a_mistake_gets_one_line(run, arguments, cause):
    (line,) = run(*arguments, status=1).splitlines()
    assert cause in line


def test_a_change_that_cannot_be_stored_is_a_failure(run, home):
    home.write_text("a file where the folder should be")
    (line,) = run("add", "Tadhg", status=1).splitlines()
    assert "cannot be kept" in line
