"""Boost as the window uses it."""

import threading
from contextlib import contextmanager
from types import SimpleNamespace

import psutil
import pytest

from fewkeys import Engine
from fewkeys.boost.network import Network
from fewkeys.boost.weights import Weights
from fewkeys.text.document import Document

TEXT = "My tooth has hurt all week, so tomorrow I am going to see the "


def prepare(engine, text):
    """An event that is set when the buttons need wait no longer."""
    ready = threading.Event()
    if engine.prepare(Document(text), len(text), ready.set):
        ready.set()
    return ready


def offered(engine, text):
    return [suggestion.text for suggestion in engine.suggest(text)]


@contextmanager
def loaded():
    with Engine(personal=False) as engine:
        engine.set_boost(True)
        assert len(offered(engine, TEXT)) == 3  # typing does not wait for it to load
        assert until(lambda: not engine.prepare(Document("Ready "), 6, tuple))
        yield engine


@pytest.fixture(scope="module")
def engine(real_model):
    with loaded() as engine:
        yield engine


@pytest.fixture
def gate(engine, monkeypatch, request):
    """Each pass waits for `gate.open`. `gate.passes` has the tokens of each."""
    assert prepare(engine, f"{request.node.name} ").wait(30)  # which drops all other work
    gate, run = SimpleNamespace(open=threading.Event(), passes=[]), Network.run

    def gated(network, cache, tokens, *rest, **options):
        gate.passes.append(tokens)
        gate.open.wait(30)
        return run(network, cache, tokens, *rest, **options)

    monkeypatch.setattr(Network, "run", gated)
    yield gate
    gate.open.set()


def until(condition):
    return any(condition() or threading.Event().wait(0.02) for _ in range(3000))


def test_ngrams_answer_at_once_and_boost_when_it_is_ready(engine, gate, boosted):
    ready = prepare(engine, TEXT)
    assert "dentist" not in offered(engine, TEXT)
    assert not ready.is_set()
    gate.open.set()
    assert ready.wait(30)
    assert offered(engine, TEXT)[:2] == offered(boosted, TEXT)[:2]


def test_stale_work_is_dropped(engine, gate):
    stale = prepare(engine, "This long text would take a great many passes to read. " * 20)
    assert until(lambda: gate.passes)
    fresh = prepare(engine, "But I ")
    gate.open.set()
    assert fresh.wait(30)
    assert (len(gate.passes), stale.is_set()) == (2, False)


def test_the_next_word_is_begun_early_and_read_once(engine, gate):
    much = Weights().tokenizer().split(" much")
    gate.open.set()
    assert prepare(engine, "Thank you very ").wait(30)
    engine.suggest("Thank you very m")
    assert until(lambda: much in gate.passes)
    assert prepare(engine, "Thank you very much ").wait(30)
    assert gate.passes.count(much) == 1


def test_a_failing_pass_releases_the_buttons(real_model, monkeypatch):
    def fail(*_, **__):
        raise RuntimeError("Failed to allocate memory for requested buffer")

    with loaded() as engine:
        monkeypatch.setattr(Network, "run", fail)
        assert prepare(engine, "Something new ").wait(30)
        assert len(offered(engine, "Something new ")) == 3
        (problem,) = engine.take_problems()
        assert "free memory" in problem


@pytest.mark.parametrize(("free", "message"), [(10**8, "free memory"), (10**10, "not installed")])
def test_a_failure_to_load_is_told_once_and_typing_goes_on(cache, monkeypatch, free, message):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=free))
    with Engine(personal=False) as engine:
        engine.set_boost(True)
        problems = []
        assert until(lambda: problems.extend(engine.take_problems()) or problems)
        assert prepare(engine, TEXT).is_set()
        assert len(offered(engine, TEXT)) == 3
        (problem,) = problems
        assert message in problem
        assert engine.take_problems() == []
