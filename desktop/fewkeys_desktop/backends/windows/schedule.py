"""When the focus should be read next. Not every program sends an event for a key."""

import math

_QUICKEST, _SLOWEST = 0.04, 1.0  # seconds between polls
_BACK_OFF = 20  # a poll's interval is this part of the time for which nothing has changed
_AFTER_FOCUS = (0.0, 0.25, 1.0)  # a browser describes its page only a while after it is first asked
_AFTER_CARET = 0.01  # the events of one key come together


class Schedule:
    """Times are those of any clock that counts seconds."""

    def __init__(self) -> None:
        self._once: list[float] = []
        self._poll_at = math.inf
        self._changed_at = -math.inf

    @property
    def due(self) -> float:
        return min([*self._once, self._poll_at])

    def focus_moved(self, now: float) -> None:
        self._once = [now + delay for delay in _AFTER_FOCUS]

    def caret_moved(self, now: float) -> None:
        self._poll_at = min(self._poll_at, now + _AFTER_CARET)

    def was_read(self, now: float, *, keeps_polling: bool, has_changed: bool) -> None:
        if has_changed:
            self._changed_at = now
        self._poll_at = self._next_poll(now) if keeps_polling else math.inf

    def take(self, now: float) -> bool:
        """Whether a read is due. It is said once, whether or not a read follows."""
        if self.due > now:
            return False
        self._once = [time for time in self._once if time > now]
        if self._poll_at <= now:
            self._poll_at = self._next_poll(now)
        return True

    def _next_poll(self, now: float) -> float:
        return now + min(max((now - self._changed_at) / _BACK_OFF, _QUICKEST), _SLOWEST)
