"""Time that passes only on working days, in Legal's time zone."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache

DAY = timedelta(days=1)
_SATURDAY = 5
_MORNING = time(9)


@dataclass(frozen=True)
class Calendar:
    zone: tzinfo = UTC
    # How long Legal has for a case.
    allowance: timedelta = 2 * DAY
    # Whose public holidays are skipped, as ISO 3166 has it: "US", or "GB-ENG". Empty for none.
    region: str = ""

    def is_working_day(self, day: date) -> bool:
        return day.weekday() < _SATURDAY and not (self.region and day in holidays_in(self.region, day.year))

    def working_day_by(self, day: date) -> date:
        while not self.is_working_day(day):
            day -= DAY
        return day

    def after(self, start: datetime, span: timedelta) -> datetime:
        moment = self._counted_from(start)
        while True:
            midnight = _next_midnight(moment)
            if self.is_working_day(moment.date()):
                if moment + span <= midnight:
                    return (moment + span).astimezone(UTC)
                span -= midnight - moment
            moment = midnight

    def between(self, start: datetime, end: datetime) -> timedelta:
        moment, end, span = self._counted_from(start), end.astimezone(self.zone), timedelta()
        while moment < end:
            midnight = _next_midnight(moment)
            if self.is_working_day(moment.date()):
                span += min(midnight, end) - moment
            moment = midnight
        return span

    def next_monday_morning(self, now: datetime) -> datetime:
        local = now.astimezone(self.zone)
        morning = datetime.combine(local.date() - local.weekday() * DAY, _MORNING, self.zone)
        return (morning if morning > local else morning + 7 * DAY).astimezone(UTC)

    def _counted_from(self, start: datetime) -> datetime:
        """What starts on a day off is counted from the next working morning, so that it is not due at midnight."""
        moment = start.astimezone(self.zone)
        while not self.is_working_day(moment.date()):
            moment = datetime.combine(moment.date() + DAY, _MORNING, self.zone)
        return moment


@cache
def holidays_in(region: str, year: int) -> frozenset[date]:
    """Raises `NotImplementedError` for a region that the library does not know."""
    # It is slow to import, and most commands need no calendar.
    from holidays import country_holidays

    country, _, part = region.upper().partition("-")
    return frozenset(country_holidays(country, part or None, years=year))


def _next_midnight(moment: datetime) -> datetime:
    return datetime.combine(moment.date() + DAY, time(), moment.tzinfo)
