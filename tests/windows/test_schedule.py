import math

import pytest

from fewkeys_desktop.backends.windows.schedule import Schedule


def test_a_new_focus_is_read_a_few_times_and_then_no_more():
    schedule, reads = Schedule(), 0
    schedule.focus_moved(0)
    while (now := schedule.due) < math.inf:
        reads += schedule.take(now)
        schedule.was_read(now, keeps_polling=False, has_changed=False)
    assert reads == 3


def test_polling_slows_while_nothing_changes_and_a_caret_event_hastens_it():
    schedule = Schedule()
    schedule.was_read(0, keeps_polling=True, has_changed=True)
    assert schedule.due == pytest.approx(0.04)
    schedule.was_read(60, keeps_polling=True, has_changed=False)
    assert schedule.due == 61
    schedule.caret_moved(60.5)
    assert schedule.due == pytest.approx(60.51)


def test_a_poll_that_nobody_follows_is_not_due_again_at_once():
    schedule = Schedule()
    schedule.was_read(0, keeps_polling=True, has_changed=True)
    assert [schedule.take(1), schedule.take(1)] == [True, False]
