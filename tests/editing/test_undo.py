from fewkeys.editing.undo import Change, UndoHistory
from fewkeys.text.edits import shared_ends


def typed(text):
    history = UndoHistory()
    for at, key in enumerate(text):
        history.record(Change(at, "", key, at, at + 1), keyed=True)
    return history


def test_typing_is_undone_a_word_at_a_time():
    history = typed("see you soon")
    assert [change.removed for change in iter(history.undo, None)] == ["soon", "you ", "see "]
    assert [change.added for change in iter(history.redo, None)] == ["see ", "you ", "soon"]


def test_a_run_of_deleting_is_one_step():
    history = UndoHistory()
    history.record(Change(2, "c", "", 3, 2), keyed=True)
    history.record(Change(1, "b", "", 2, 1), keyed=True)
    history.record(Change(1, "d", "", 1, 1), keyed=True)
    assert history.undo() == Change(1, "", "bcd", 1, 3)


def test_a_pick_joins_neither_what_came_before_nor_after():
    history = typed("li")
    history.record(Change(2, "", "brary", 2, 7), keyed=False)
    history.record(Change(7, "", "s", 7, 8), keyed=True)
    assert [change.removed for change in iter(history.undo, None)] == ["s", "brary", "li"]


def test_a_new_change_ends_redo():
    history = typed("a")
    history.undo()
    history.record(Change(0, "", "b", 0, 1), keyed=True)
    assert history.redo() is None


def test_shared_ends_never_overlap():
    assert shared_ends("banana", "bana") == (4, 0)
    assert shared_ends("a big dog", "a dog") == (2, 3)
