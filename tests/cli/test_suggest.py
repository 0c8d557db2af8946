import json
import subprocess
import sys

from fewkeys import Engine
from fewkeys.cli.main import main


def serve(*lines):
    command = [sys.executable, "-m", "fewkeys", "suggest", "--jsonl"]
    output = subprocess.run(command, input=b"\n".join(lines), capture_output=True, check=True)
    return [json.loads(line) for line in output.stdout.splitlines()]


def test_the_command_the_protocol_and_the_library_agree(capsys):
    with Engine() as engine:
        expected = [suggestion.text for suggestion in engine.suggest("Thank you for ")]
    assert main(["suggest", "Thank you for "]) == 0
    assert capsys.readouterr().out.splitlines() == expected
    assert serve(b'{"text": "Thank you for "}') == [{"suggestions": expected}]


def test_a_bad_request_gets_an_error_and_the_next_is_served():
    bad = [b"nonsense", b"\xff", b"", b"[]", b'{"text": 5}', b"[" * 100_000]
    *errors, last = serve(*bad, b'{"text": "a \\ud800 very "}')
    assert [list(answer) for answer in errors] == [["error"]] * len(bad)
    assert len(last["suggestions"]) == 3


def test_what_is_learned_is_there_next_time():
    assert serve(b'{"learn": "We thanked Quorvath for it."}') == [{}]
    assert "Quorvath" in serve(b'{"text": "Ask Quo"}')[0]["suggestions"]


def test_a_bad_index_gets_one_line(tmp_path, capsys):
    path = tmp_path / "notes.fkx"
    path.write_text("just some notes, and no index at all")
    assert main(["suggest", "a", "--index", str(path)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith(f"fewkeys: {path} is not a Fewkeys index: ")
