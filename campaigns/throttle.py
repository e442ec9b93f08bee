"""Rate limits, as token buckets in each server process."""

import math
import threading
import time

from django.conf import settings
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.errors import TooFast

_TIDY_ABOVE = 10_000


class Buckets:
    def __init__(self, *, per_second: float, burst: int) -> None:
        self._per_second, self._burst = per_second, burst
        self._levels: dict[object, tuple[float, float]] = {}
        self._lock = threading.Lock()

    def take(self, key: object) -> int:
        """Take one token and return 0, or return the seconds until there is one."""
        if not settings.RATE_LIMITS:
            return 0
        with self._lock:
            now = time.monotonic()
            if len(self._levels) > _TIDY_ABOVE:
                self._levels = {
                    kept: state
                    for kept, state in self._levels.items()
                    if self._level(kept, now) < self._burst
                }
            level = self._level(key, now)
            if level < 1:
                return math.ceil((1 - level) / self._per_second)
            self._levels[key] = (level - 1, now)
            return 0

    def _level(self, key: object, now: float) -> float:
        level, then = self._levels.get(key, (self._burst, now))
        return min(self._burst, level + (now - then) * self._per_second)


_actions = Buckets(per_second=limits.ACTIONS_PER_SECOND, burst=limits.ACTION_BURST)
_entrances = Buckets(per_second=limits.ENTRANCES_PER_HOUR / 3600, burst=limits.ENTRANCES_PER_HOUR)


def count_action(member_id: int) -> None:
    if wait := _actions.take(member_id):
        message = _("Too fast: the limit is %(most)s actions a second. Try again in a moment.")
        raise TooFast(message % {"most": limits.ACTIONS_PER_SECOND}, wait)


def count_entrance(address: str) -> None:
    if wait := _entrances.take(address):
        message = _("The limit is %(most)s sign-ups and joins an hour from one address.")
        raise TooFast(message % {"most": limits.ENTRANCES_PER_HOUR}, wait)
