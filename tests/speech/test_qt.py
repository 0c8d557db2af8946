import sys

import pytest

from fewkeys_desktop.speech import qt, speaker

QTextToSpeech = pytest.importorskip("PySide6.QtTextToSpeech", exc_type=ImportError).QTextToSpeech


@pytest.fixture(autouse=True)
def mock_engine(monkeypatch):
    monkeypatch.setattr(speaker, "_system_backend", qt.QtBackend)
    monkeypatch.setattr(qt, "_ENGINES", ("missing", "mock"))


def engine_of(listener):
    return listener.speaker.findChild(qt.QtBackend)._engine


def test_words_come_in_order_after_emoji_too(listener):
    words = listener.hear("Hi😀😀😀 a b\ud83d\nA well-known end")
    assert words == ["Hi😀😀😀", "a", "b", "A", "well-known", "end"]


def test_an_engine_that_reads_xml_gets_it_escaped(listener, monkeypatch):
    monkeypatch.setattr(qt, "_READS_XML", ("mock",))
    listener.hear("First")
    heard = []
    engine_of(listener).sayingWord.connect(lambda word, *place: heard.append(word))
    assert listener.hear("a < b & c") == ["a", "<", "b", "&", "c"]
    assert heard == ["a", "lt", "b", "amp", "c"]


def test_a_new_text_replaces_the_old(listener):
    listener.begin("The earlier text goes on. " * 50_000)
    assert listener.hear("New words") == ["New", "words"]
    assert len(listener.ends) == 1


@pytest.mark.parametrize("text", ["Some words", ""])
def test_nothing_is_signalled_after_stop(listener, text):
    listener.say(text)
    listener.speaker.stop()
    listener.voices()  # answered after whatever was already on its way
    assert (listener.spans, listener.ends) == ([], [])
    assert engine_of(listener).state() == QTextToSpeech.State.Ready


def test_an_empty_text_finishes(listener):
    assert listener.hear(" \n") == []


def test_the_voice_and_the_speed_can_be_chosen(listener):
    voices = listener.voices()
    engine = engine_of(listener)
    default = engine.voice().name()
    assert voices[0].language.startswith("en-")

    listener.speaker.configure(voices[-1].name, 4)
    listener.hear("Hei")
    assert (engine.voice().name(), engine.rate()) == (voices[-1].name, 0.8)
    listener.speaker.configure("Nobody", 99)
    listener.hear("Hello")
    assert (engine.voice().name(), engine.rate()) == (default, 1)


def test_an_error_ends_the_text_and_the_next_is_spoken(listener):
    listener.begin("This goes on. " * 100)
    engine_of(listener).errorOccurred.emit(QTextToSpeech.ErrorReason.Playback, "no device")
    listener.wait_until(lambda: listener.ends)
    assert listener.hear("Again") == ["Again"]
    assert listener.problems == [qt._BROKEN]


def test_no_voice_is_one_notice(listener, monkeypatch):
    monkeypatch.setattr(qt, "_ENGINES", ("missing",))
    assert listener.hear("One") == listener.hear("Two") == listener.voices() == []
    assert listener.problems == [qt._NO_VOICE]


def test_a_missing_module_is_named(listener, monkeypatch):
    monkeypatch.setitem(sys.modules, "PySide6.QtTextToSpeech", None)
    listener.hear("One")
    assert "PySide6-Addons" in listener.problems[0]
