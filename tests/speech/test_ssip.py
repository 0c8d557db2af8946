"""What a broken server might send, with no server."""

import io

from fewkeys_desktop.speech import dispatcher, ssip
from fewkeys_desktop.speech.backend import Utterance
from fewkeys_desktop.speech.sentences import Word


def test_replies_end_at_one_that_is_too_long_or_cut_short(monkeypatch):
    monkeypatch.setattr(ssip, "LONGEST_REPLY", 100)
    for rest in "2" * 200 + "\n", "249-voice\n" * 20 + "249 OK\n", "20":
        found = ssip.replies(io.StringIO("225-7\n225 OK\n" * 20 + rest))
        assert list(found) == [ssip.Reply("225", ["7"])] * 20


def test_a_mark_that_is_no_word_is_passed_over():
    reports = []
    backend = dispatcher.DispatcherBackend(reports.append)
    backend.close()
    backend._message = dispatcher._Message("7", Utterance([Word("Hi", 0, 2)], "", 0))
    for mark in "9" * 5000, "1", "-1", "²", "", "0":
        backend._handle(None, ssip.Reply(ssip.INDEX_MARK, ["7", "1", mark]))
    assert len(reports) == 1
