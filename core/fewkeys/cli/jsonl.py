"""Answering each line of JSON on standard input with one on standard output."""

import gc
import json
import sys
from collections.abc import Callable

from fewkeys.errors import FewkeysError
from fewkeys.suggest.engine import Engine

LONGEST_REQUEST = 64 << 20  # bytes

Answer = Callable[[Engine, dict[str, object]], dict[str, object] | None]
"""It gives None for a request that it does not understand."""


def serve(engine: Engine, answer: Answer, usage: str) -> None:
    gc.freeze()  # or a collection would look through all that start-up made, during a key
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    while line := requests.readline(LONGEST_REQUEST + 1):
        if len(line) > LONGEST_REQUEST:
            raise FewkeysError(f"a request is over {LONGEST_REQUEST >> 20} MB: send less text")
        answers.write(json.dumps(respond(engine, line, answer, usage)).encode() + b"\n")
        answers.flush()
        warn(engine)


def respond(engine: Engine, line: bytes, answer: Answer, usage: str) -> dict[str, object]:
    """A bad request gets an error for its answer, and the next is served as usual."""
    try:
        request = json.loads(line)
    except (ValueError, RecursionError) as error:
        return {"error": f"not JSON ({error}): {usage}"}
    found = answer(engine, request) if isinstance(request, dict) else None
    return {"error": usage} if found is None else found


def warn(engine: Engine) -> None:
    for problem in engine.take_problems():
        print(f"fewkeys: {problem}", file=sys.stderr)
