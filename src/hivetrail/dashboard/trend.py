"""The trend's points: hours, days, weeks or months, each with how much of it the log covers."""

from calendar import monthrange
from collections import Counter, defaultdict
from datetime import date, datetime

from hivetrail.dashboard.coverage import Coverage
from hivetrail.dashboard.definitions import week_start
from hivetrail.dashboard.queries import Queries, Row
from hivetrail.dashboard.selection import Period
from hivetrail.dashboard.words import Words

_FIGURES = ("pv", "uv", "visits")


class Trend:
    """`rows` has each point. One that the log lacks has no figures, and one that it has only in
    part, such as a week of which the period holds three days, has `is_partial`."""

    def __init__(self, ask: Queries, period: Period, coverage: Coverage, words: Words) -> None:
        self._period, self._coverage, self._words = period, coverage, words
        self._days: dict[str, list[date]] = defaultdict(list)
        for day in period.each_day():
            for hour in range(24 if period.grain == "hour" else 1):
                self._days[self._bucket(day, hour)].append(day)
        seen = {row["bucket_name"]: row for row in ask("trend", grain=period.grain, days_on=0)}
        begun: Counter[str] = Counter()
        for row in ask("visit_totals"):
            begun[self._bucket(date.fromisoformat(row["dt"]), row["hour_of_day"])] += row["visits"]
        self._gaps = coverage.gaps(period)
        self._first = self._bucket_at(coverage.ends_of(period)[0]) or ""
        self._last = self._bucket_at(period.until)
        self._points = {
            name: self._point(name, {"pv": 0, "uv": 0, "visits": begun[name]} | seen.get(name, {}))
            for name in self._days
        }
        self.rows = list(self._points.values())

    def _bucket(self, day: date, hour: int = 12) -> str:
        grain = self._period.grain
        if grain == "hour":
            return f"{day} {hour:02}:00"
        return str(week_start(day) if grain == "week" else day)[: 7 if grain == "month" else 10]

    def _bucket_at(self, moment: datetime | None) -> str | None:
        return self._bucket(moment.date(), moment.hour) if moment else None

    def _point(self, name: str, figures: Row) -> Row:
        days = self._days[name]
        logged = [day for day in days if day in self._coverage.views]
        if not logged or not self._first <= name <= (self._last or name):
            return {"label": name, "is_partial": False, "coverage": None} | dict.fromkeys(_FIGURES)
        coverage = None
        if len(logged) < (length := self._length(days[0])):
            coverage = self._words("some_days").format(days=len(logged), length=length)
        elif name == self._last:
            coverage = self._words("is_unfinished")
        elif self._period.grain != "hour" and any(day in self._gaps for day in days):
            coverage = self._words("has_gap")
        shown = {key: figures[key] for key in _FIGURES}
        return {"label": name, "is_partial": bool(coverage), "coverage": coverage} | shown

    def _length(self, day: date) -> int:
        """The days of a whole bucket."""
        if self._period.grain == "month":
            return monthrange(day.year, day.month)[1]
        return 7 if self._period.grain == "week" else 1

    def compare(self, ask: Queries, earlier: Period) -> None:
        """Adds the page views of the days at the same places in the earlier period."""
        back, gaps = self._period.first - earlier.first, self._coverage.gaps(earlier)
        rows = ask("trend", grain=self._period.grain, days_on=back.days, counts_visitors=False)
        views = {row["bucket_name"]: row["pv"] for row in rows}
        for name, point in self._points.items():
            others = [day - back for day in self._days[name]]
            is_known = not any(day in gaps or day > earlier.last for day in others)
            point["compared"] = views.get(name, 0) if is_known and point["pv"] is not None else None

    def mark(self, key: str, texts: list[tuple[date, str]]) -> None:
        """Lists each text under `key` in the point of its day."""
        for day, text in texts:
            self._points[self._bucket(day)].setdefault(key, []).append(f"{day}: {text}")
