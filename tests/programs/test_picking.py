import sys
from pathlib import Path

import pytest

from tests.programs.desktop import FIELDS, wait_until


def write_with_picks(desktop):
    desktop.type("See you tomor")
    desktop.pick("tomorrow")
    desktop.type(",")
    desktop.xdotool("sleep", 0.5, "type", "--delay", 400, "w")
    desktop.xdotool("sleep", 0.5, "type", "e recieve")
    desktop.pick("receive")
    desktop.type("drink ")
    desktop.pick(phrase := wait_until("a phrase is offered", lambda: phrase_in(desktop.offered())))
    return f"See you tomorrow, we receive drink {phrase} "


def phrase_in(offered):
    return next((each for each in offered if each.startswith("café crème")), None)


@pytest.mark.parametrize(("program", "tabs"), FIELDS)
def test_a_word_is_completed_and_corrected_a_phrase_picked_and_undone(
    desktop, cafe_index, program, tabs
):
    desktop.start_fewkeys("--everywhere", "--index", cafe_index)
    desktop.open(program)
    wait_until("the bar shows", desktop.offered)
    if tabs:
        desktop.press("Tab")
    written = write_with_picks(desktop)
    assert desktop.text().rstrip() == written.rstrip()

    desktop.type("tomor")
    desktop.pick("tomorrow")
    desktop.press("ctrl+z")
    desktop.type(".")  # or a field that Undo has emptied could not be copied
    assert f"{written}tomorrow ".startswith(undone := desktop.text().removesuffix("."))
    assert len(undone) <= len(f"{written}tomorrow")


def test_the_frozen_bundle_does_it_too(desktop, cafe_index):
    frozen = Path("dist/fewkeys/fewkeys-desktop").resolve()
    desktop.home.mkdir()  # without Boost, what is offered is certain
    (desktop.home / "settings.json").write_text('{"version": 1, "boost": false}')
    desktop.start_fewkeys("--everywhere", "--index", cafe_index, command=[frozen])
    desktop.open("mousepad")
    assert write_with_picks(desktop) == desktop.text()


@pytest.mark.parametrize("program", ["qt", "writer", "firefox"])
def test_an_emoji_moves_no_pick(desktop, program):
    desktop.start_fewkeys("--everywhere")
    desktop.open(program)
    wait_until("the bar shows", desktop.offered)
    desktop.copy("Hi 😀😀 you ")
    desktop.press("ctrl+v")
    desktop.type("recieve")
    desktop.pick("receive")
    assert desktop.text() == "Hi 😀😀 you receive "


@pytest.mark.parametrize("layout", ["fr", "ru"])
def test_any_layout_serves_and_caps_lock_changes_nothing(desktop, layout):
    snippet = "Žluťoučký kůň, ¿qué? Привет 1 Zoë"
    desktop.run(sys.executable, "-m", "fewkeys", "profile", "snippet", "sg", snippet)
    desktop.start_fewkeys("--everywhere")
    desktop.open("mousepad")
    desktop.type("sg")
    desktop.run("setxkbmap", layout)
    desktop.press("Caps_Lock")
    desktop.pick(snippet)
    desktop.xdotool("sleep", 0.5, "key", "Caps_Lock")
    desktop.run("setxkbmap", "us")
    assert desktop.text() == snippet + " "


def test_a_snippet_of_several_lines_is_pasted(desktop):
    desktop.run(sys.executable, "-m", "fewkeys", "profile", "snippet", "sg", "Love,\nSam")
    desktop.start_fewkeys("--everywhere")
    desktop.open("mousepad")
    desktop.copy("copied before")
    desktop.type("sg")
    desktop.pick("Love,\nSam")
    desktop.xdotool("sleep", 1)
    assert desktop.clipboard() == "copied before"
    assert desktop.text() == "Love,\nSam "


@pytest.mark.parametrize(
    ("program", "scale"), [("mousepad", 1), ("mousepad", 2), ("gtk4", 1), ("chromium", 1)]
)
def test_the_bar_is_under_the_line_and_a_click_leaves_the_focus(desktop, program, scale):
    desktop.start_fewkeys("--everywhere")
    desktop.open(program, GDK_SCALE=str(scale))
    wait_until("the bar shows", desktop.offered)
    title = desktop.title()
    tops = []
    for text in "See", "\r\rSee you tomor":
        desktop.type(text)
        desktop.xdotool("sleep", 0.5)
        tops.append(desktop.extents(desktop.wait_for_label("Fewkeys suggestions"))[1])
    assert 2 * 14 * scale <= tops[1] - tops[0] <= 2 * 30 * scale
    desktop.click("^tomorrow$")
    desktop.xdotool("sleep", 0.5)
    assert desktop.title().endswith(title)
    assert desktop.text() == "See\n\nSee you tomorrow "


@pytest.mark.parametrize("program", ["mousepad", "qt", "writer"])
def test_without_keys_as_under_wayland_a_click_still_picks(desktop, program):
    desktop.start_fewkeys("--everywhere", WAYLAND_DISPLAY="absent")
    desktop.open(program)
    wait_until("the bar shows", desktop.offered)
    desktop.type("I recieve")
    desktop.click("^receive$")
    desktop.xdotool("sleep", 0.5, "type", "it")
    assert desktop.text() == "I receive it"


@pytest.mark.parametrize("program", ["chromium", "mousepad"])
def test_keys_that_are_brushed_together_after_a_pick_are_all_kept(desktop, program):
    desktop.start_fewkeys("--everywhere")
    desktop.open(program)
    wait_until("the bar shows", desktop.offered)
    for milliseconds in range(10, 70, 10):
        desktop.type("So tomor")
        desktop.pick("tomorrow")
        desktop.xdotool("sleep", 0.3, "key", "--delay", milliseconds, "comma", "o", "k", "space")
    assert desktop.text().replace(" ", "") == "Sotomorrow,ok" * 6


def test_in_writer_the_bar_is_in_its_place_before_the_pointer_has_been_there(desktop):
    desktop.xdotool("mousemove", 0, 0)
    desktop.start_fewkeys("--everywhere")
    desktop.open("writer")
    wait_until("the bar shows", desktop.offered)
    tops = []
    for letter in "ab":
        desktop.xdotool("type", f"{letter} ")
        desktop.xdotool("sleep", 0.5)
        tops.append(desktop.extents(desktop.wait_for_label("Fewkeys suggestions"))[1])
        desktop.xdotool("mousemove", 900, 700, "sleep", 0.2, "mousemove", 910, 710, "sleep", 0.2)
    assert tops[0] == tops[1]
