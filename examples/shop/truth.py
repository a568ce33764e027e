"""Holds a site's marts against the generator's true figures."""

from collections.abc import Callable
from typing import Any

Query = Callable[[str], list[tuple[Any, ...]]]

_TOTALS = {
    "lines": "select sum(line_count) from mart_line_audit",
    "bot_lines": "select sum(requests) from mart_crawlers_daily",
    "pageviews": "select sum(pv) from mart_pages_daily",
    "visitors": "select count(*) from visitors",
    "visits": "select sum(visits) from mart_traffic_monthly",
    "bounces": "select sum(bounces) from mart_traffic_hourly",
    "downloads": "select sum(downloads) from mart_downloads_daily",
    "revenue_cents": "select coalesce(sum(revenue), 0) * 100 from mart_sources_daily",
}
_BY_NAME = {
    "channels": "select channel, sum(visits) from mart_sources_daily group by channel",
    "conversions": "select goal, sum(conversions) from mart_goals_daily group by goal",
    "events": "select event, sum(events) from mart_events_daily group by event",
    "variants": "select dimension_value, sum(visits) from mart_audience_daily"
    " where dimension = 'variant' group by dimension_value",
    "pageviews_by_day": "select dt, pv from mart_traffic_daily",
    "costs": "select concat_ws(',', dt, source, campaign), cost from mart_traffic_quality"
    " where cost is not null",
}
_FUNNEL = "select step, sum(visits) from mart_funnels_daily group by step order by step"


def differences(truth: dict[str, Any], query: Query) -> dict[str, tuple[Any, Any]]:
    """The true and the found value of each figure on which they differ."""
    found: dict[str, Any] = {name: query(hql)[0][0] for name, hql in _TOTALS.items()}
    found |= {name: {row[0]: row[1] for row in query(hql)} for name, hql in _BY_NAME.items()}
    found["funnel"] = [visits for _, visits in query(_FUNNEL)]
    return {name: (true, found[name]) for name, true in truth.items() if true != found[name]}
