"""The days and visits that a report is about."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta

from hivetrail.dashboard.definitions import newest_real_day
from hivetrail.dashboard.filters import Filter
from hivetrail.errors import HivetrailError

DEFAULT_DAYS = 30


@dataclass(frozen=True)
class Choice:
    """What the user asked for."""

    first: date | None = None
    last: date | None = None
    segment: str | None = None
    where: str | None = None
    language: str | None = None
    filters: list[Filter] = field(default_factory=list)
    compare: str = "previous"  # or year, none, or range with the two days below
    compared_first: date | None = None
    compared_last: date | None = None


@dataclass(frozen=True)
class Period:
    first: date
    last: date
    until: datetime | None = None  # where it is cut short, because the log is

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def previous_day(self) -> date:
        return self.first - timedelta(1)

    def cut_at(self, moment: datetime | None) -> "Period":
        """A log that reaches the last hour is taken to have all of it."""
        is_early = moment and moment < datetime.combine(self.last, time(23))
        return replace(self, until=moment) if is_early else self

    @property
    def grain(self) -> str:
        limits = {"hour": 3, "day": 92, "week": 550}
        return next((grain for grain, most in limits.items() if self.days <= most), "month")


def choose_period(choice: Choice, views: dict[date, int], today: date) -> Period:
    """`views` has the page views of each day with lines."""
    if any(
        day and not 1970 <= day.year <= 2999
        for day in (choice.first, choice.last, choice.compared_first, choice.compared_last)
    ):
        raise HivetrailError("--from and --to must lie between the years 1970 and 2999.")
    last = choice.last or max(newest_real_day(views, today), choice.first or date.min)
    start = last - timedelta(DEFAULT_DAYS - 1)
    first = choice.first or min((day for day in views if start <= day <= last), default=start)
    if first > last:
        raise HivetrailError(f"--from {first} is after --to {last}; swap them.")
    return Period(first, last)


def compared_period(
    choice: Choice, period: Period, days: dict[date, int], begins: datetime | None
) -> Period | None:
    """None if the logs do not cover it as they cover the period itself."""
    if choice.compare == "range" and choice.compared_first:
        last = choice.compared_last or choice.compared_first + timedelta(period.days - 1)
        other = Period(*sorted((choice.compared_first, last)))  # type: ignore[arg-type]
    else:
        # 52 weeks keep the weekdays in step.
        back = timedelta(364 if choice.compare == "year" else period.days)
        other = Period(period.first - back, period.last - back)
    if period.until and other.days == period.days:
        other = replace(other, until=period.until - (period.first - other.first))

    def coverage(of: Period) -> float:
        return sum(of.first <= day <= of.last for day in days) / of.days

    # A log's first line may come a while after midnight.
    slack = max(timedelta(other.days) / 50, timedelta(hours=2))
    has_begun = begins and begins <= datetime.combine(other.first, time()) + slack
    is_covered = has_begun and coverage(other) >= max(0.9 * coverage(period), 1e-9)
    return other if is_covered and choice.compare != "none" else None


def presets(days: dict[date, int]) -> dict[str, Period]:
    """They end with the logs, and not with today."""
    last = newest_real_day(days, date.today())
    month_end = last.replace(day=1) - timedelta(1)
    return {
        **{f"days_{n}": Period(last - timedelta(n - 1), last) for n in (1, 7, 30, 90, 365)},
        "this_month": Period(last.replace(day=1), last),
        "last_month": Period(month_end.replace(day=1), month_end),
        "all_days": Period(min(days, default=last), last),
    }
