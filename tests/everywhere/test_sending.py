import pytest

from fewkeys import FewkeysError
from fewkeys.everywhere.backend import Role, TopWindow
from fewkeys.everywhere.sending import send


@pytest.fixture(autouse=True)
def watched(other):
    other.watch(True)


@pytest.mark.parametrize("role", [Role.PROSE, Role.LINE, Role.NO_TEXT, Role.UNKNOWN])
def test_the_text_is_pasted_unread_and_the_clipboard_put_back(other, role):
    other.role = role
    assert send(other, other, "Hi,\nall") == "Mail"
    assert (other.before, other.copied) == ("Hi,\nall", "copied before")
    assert (other.sent, other.texts_read) == ([], 0)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"role": Role.PASSWORD}, "password field"),
        ({"role": Role.NOT_EDITABLE}, "not in a text field"),
        ({"role": Role.TERMINAL}, "line break"),
        ({"previous": TopWindow(1, "XTerm", True)}, "line break"),
        ({"previous": None}, "no program"),
        ({"is_held": True}, "held down"),
        ({"is_frozen": True}, "did not take"),
        ({"has_keys": False}, "Wayland"),
        ({"activate": lambda window: None}, "did not come to the front"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(other, change, reason):
    vars(other).update(change)
    with pytest.raises(FewkeysError, match=reason):
        send(other, other, "Hi,\nall")
    assert (other.before, other.copied) == ("", "copied before")


def test_a_terminal_takes_one_line(other):
    other.role = Role.TERMINAL
    send(other, other, "ls")
    assert other.before == "ls"
