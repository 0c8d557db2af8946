"""Real processes that are killed, write at once, and erase."""

import json
import subprocess
import sys
import time
from contextlib import closing

import pytest

from fewkeys.profile.personal import Profile

WRITER = """
import sys
from fewkeys import Engine

with Engine() as engine:
    print(flush=True)
    sys.stdin.readline()
    for number in range(int(sys.argv[2])):
        engine.learn(f"Dear Siobhan and {sys.argv[1]}")
        engine.profile.set_snippet(sys.argv[1], "text " * (1 + number % 2 * 1500))
        engine.profile.save()
        print(flush=True)
    assert not engine.take_problems()
"""

PRIVATE_WRITER = """
import time
from fewkeys import Engine
from fewkeys.text.document import Document

engine, document = Engine(), Document()
for document.private, text in (False, "Dear Siobhan "), (True, "zorvax "), (False, "hello "):
    document.replace(len(document.text), len(document.text), text, typed=True)
    engine.learn_from(document)
time.sleep(60)
"""


@pytest.fixture
def start():
    started = []

    def start(*arguments):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        started.append(subprocess.Popen([sys.executable, *arguments], text=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


def ask(process, **request):
    print(json.dumps(request), file=process.stdin, flush=True)
    return process.stdout.readline()


def times_used(home, word):
    with closing(Profile(home)) as profile:
        assert profile.take_problems() == []
        return profile.data.words.use_of(word).times


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_kill_in_the_middle_of_writing_damages_nothing(home, start):
    writers = {name: start("-c", WRITER, name, "99999") for name in ("Tadhg", "Oisin", "Niamh")}
    for delay, (name, writer) in enumerate(writers.items()):
        ask(writer)
        saves = sum(writer.stdout.readline() == "\n" for _ in range(3))
        time.sleep(delay * 0.007)
        writer.kill()
        saves += writer.stdout.read().count("\n")
        assert 3 <= saves <= times_used(home, name) <= saves + 1


def test_what_was_learned_reaches_the_disk_unasked_and_private_words_never(home, start, stored):
    window = start("-c", PRIVATE_WRITER)
    eventually(lambda: times_used(home, "hello"))
    window.kill()
    window.wait()
    assert times_used(home, "Siobhan") == 1
    assert b"zorvax" not in stored()


def test_two_writers_and_a_command_at_once_lose_nothing(home, start):
    writers = [start("-c", WRITER, name, "25") for name in ("Tadhg", "Oisin")]
    for writer in writers:
        writer.stdout.readline()
    command = start("-m", "fewkeys", "profile", "add", "Niamh")
    for writer in writers:
        print(file=writer.stdin, flush=True)
    assert [process.wait() for process in (*writers, command)] == [0, 0, 0]
    assert [times_used(home, name) for name in ("Siobhan", "Tadhg", "Oisin")] == [50, 25, 25]
    with closing(Profile(home)) as profile:
        assert profile.keeps("Niamh")


@pytest.mark.parametrize("command", [("forget", "zorblax"), ("erase", "--yes")])
def test_a_running_program_does_not_bring_erased_words_back(home, start, stored, command):
    running = start("-m", "fewkeys", "suggest", "--jsonl")
    ask(running, learn="I met Zorblax at the gate")
    eventually(lambda: times_used(home, "Zorblax"))
    assert start("-m", "fewkeys", "profile", *command).wait() == 0
    eventually(lambda: "Zorblax" not in ask(running, text="I met Zor"))
    ask(running, learn="I met Siobhan at the gate")
    running.communicate()
    assert times_used(home, "Siobhan") == 1
    assert b"zorblax" not in stored()
