"""Boost as the window uses it."""

import threading
from contextlib import contextmanager
from types import SimpleNamespace

import psutil
import pytest

from fewkeys import Engine
from fewkeys.boost import store, workers
from fewkeys.boost.network import Network
from fewkeys.boost.weights import Weights

TEXT = "My tooth has hurt all week, so tomorrow I am going to see the "


def prepare(engine, text):
    """An event that is set when Boost has its next answer for a text, or needs none."""
    ready = threading.Event()
    engine.suggest(text)
    if not engine.await_boost(ready.set):
        ready.set()
    return ready


def finish(engine, text):
    """What is offered once Boost has done all that it would."""
    while not (ready := prepare(engine, text)).is_set():
        assert ready.wait(30)
    return offered(engine, text)


def offered(engine, text):
    return [suggestion.text for suggestion in engine.suggest(text)]


@contextmanager
def loaded():
    with Engine(personal=False) as engine:
        engine.set_boost(True)
        assert len(offered(engine, TEXT)) == 3  # typing does not wait for it to load
        assert until(lambda: engine.is_boosted)
        yield engine


@pytest.fixture(scope="module")
def engine(real_model):
    with loaded() as engine:
        yield engine


@pytest.fixture
def gate(engine, monkeypatch, request):
    """Each pass waits for `gate.open`. `gate.passes` has the tokens of each."""
    finish(engine, f"{request.node.name} ")
    gate, run = SimpleNamespace(open=threading.Event(), passes=[]), Network.run

    def gated(network, memory, tokens, *rest, **options):
        gate.passes.append(tokens)
        gate.open.wait(30)
        return run(network, memory, tokens, *rest, **options)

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
    assert finish(engine, TEXT)[0] == offered(boosted, TEXT)[0]


def test_stale_work_is_dropped(engine, gate):
    stale = prepare(engine, "This long text would take a great many passes to read. " * 20)
    assert until(lambda: gate.passes)
    fresh = prepare(engine, "But I ")
    gate.open.set()
    assert fresh.wait(30)
    assert (len(gate.passes), stale.is_set()) == (2, False)


def test_a_word_that_was_read_for_a_phrase_is_not_read_again(engine, gate):
    (much,) = Weights().tokenizer().split(" much")
    gate.open.set()
    for text in "Thank you very ", "Thank you very m", "Thank you very much ":
        finish(engine, text)
    assert sum(much in tokens for tokens in gate.passes) == 1


def test_switching_off_waits_for_no_pass(real_model, monkeypatch):
    entered, released = threading.Event(), threading.Event()
    with loaded() as engine:
        monkeypatch.setattr(Network, "run", lambda *_: (entered.set(), released.wait(30), [])[2])
        prepare(engine, TEXT)
        assert entered.wait(30)
        engine.set_boost(False)
        assert not released.is_set()
        released.set()


def test_passes_that_keep_arriving_late_end_it(real_model, monkeypatch):
    monkeypatch.setattr(workers, "_PASSES_JUDGED", 3)
    monkeypatch.setattr(workers, "_SLOWEST_PASS", 0)
    with loaded() as engine:
        for word in "one", "two", "three":
            assert len(finish(engine, f"I have {word} ")) == 3
        assert until(lambda: not engine.is_boosted)
        assert engine.take_problems() == [store.TOO_SLOW]


def test_an_old_processor_is_not_tried(monkeypatch):
    monkeypatch.setattr("numpy._core._multiarray_umath.__cpu_features__", {"SSE2": True})
    with Engine(personal=False) as engine:
        engine.set_boost(True)
        assert until(lambda: "too old" in (engine.take_boost_problem() or ""))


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
