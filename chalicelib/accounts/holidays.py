"""A player's holidays, and the days that they have left for more."""

from typing import NamedTuple

from chalicelib.common.refusals import Refusal, invalid_field

DAYS_A_YEAR = 30
DAY = 24 * 3600 * 1000
YEAR = 365 * DAY
MOST_CHANGES = 20
"""The end of one holiday can be moved this often, since each change is written to all the player's slow games."""
_CLOCK_ERROR = 3600 * 1000
"""This much is not charged, so that a phone whose clock runs ahead does not pay a day for it."""


class Holiday(NamedTuple):
    start: int
    until: int
    changes: int = 0

    @property
    def days(self) -> int:
        """Each day that is begun counts."""
        return max(1, -((self.start + _CLOCK_ERROR - self.until) // DAY))


class Holidays(NamedTuple):
    taken: tuple[Holiday, ...] = ()
    """The oldest comes first. Each is charged for a year from its start."""

    @property
    def latest_return(self) -> int:
        return self.taken[-1].until if self.taken else 0

    def away_until(self, now: int) -> int | None:
        return self.latest_return if now < self.latest_return else None

    def days_left(self, now: int) -> int:
        return DAYS_A_YEAR - sum(holiday.days for holiday in self._charged(now))

    def ending_at(self, until: int, now: int) -> "Holidays":
        """Returns these with a new holiday, or with another end to the present one."""
        if until == self.latest_return:
            return self
        if until <= now:
            raise invalid_field("until", "must be in the future")
        taken = self._charged(now)
        if self.away_until(now) is None:
            changed = Holidays((*taken, Holiday(now, until)))
        elif taken[-1].changes >= MOST_CHANGES:
            message = f"has been moved {MOST_CHANGES} times; end this holiday, and start another"
            raise invalid_field("until", message, reason="moved_too_often")
        else:
            changed = Holidays((*taken[:-1], Holiday(taken[-1].start, until, taken[-1].changes + 1)))
        if changed.days_left(now) < 0:
            left = self.days_left(now)
            detail = f"That needs {left - changed.days_left(now)} days of holiday, and you have {left} left."
            raise Refusal("no_away_days_left", detail, away_days_left=left)
        return changed

    def ended(self, now: int) -> "Holidays":
        """The days that were not begun are given back."""
        return Holidays((*self.taken[:-1], self.taken[-1]._replace(until=now))) if self.away_until(now) else self

    def _charged(self, now: int) -> list[Holiday]:
        return [holiday for holiday in self.taken if now < holiday.start + YEAR]
