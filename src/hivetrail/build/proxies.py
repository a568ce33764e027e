"""Notices that a log names a proxy where it should name the visitor."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from hivetrail_parser.addresses import Networks, parse_address
from hivetrail_parser.builtin import CDN_NETWORKS, PRIVATE_NETWORKS

from hivetrail.settings.schema import Settings

_BUSIEST = """
    select ip, count(*) as visitor_days, sum(count(*)) over () as total
    from int_visitor_days
    where dt between '{first}' and '{last}' and pages > 0
    group by ip order by visitor_days desc limit 2000
"""
_FEW_ADDRESSES = 5


def hiding_proxy(
    rows_of: Callable[[str], Iterable[dict[str, Any]]],
    settings: Settings,
    first: object,
    last: object,
) -> str | None:
    """The CDN or the address that stands for most visitors of these days, if there is one."""
    if settings.visitor not in ("ip", "ip_agent"):
        return None
    cdns = {name: Networks(ranges.split()) for name, ranges in CDN_NETWORKS.items()}
    own = Networks(PRIVATE_NETWORKS.split() + settings.trusted_proxies)
    rows = [tuple(row.values()) for row in rows_of(_BUSIEST.format(first=first, last=last))]
    hidden: Counter[str] = Counter()
    for place, (ip, count, _) in enumerate(rows):
        if address := ip and parse_address(ip):
            cdn = next((name for name, ranges in cdns.items() if address in ranges), None)
            # On an intranet, many private addresses are the visitors' own.
            if cdn or (address in own and place < _FEW_ADDRESSES and count >= 3):
                hidden[cdn or ip] += count
    return hidden.most_common(1)[0][0] if hidden and hidden.total() * 2 > rows[0][2] else None
