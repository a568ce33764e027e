"""Says why a build's figures are not to be trusted, where its log or settings are the cause."""

from collections import Counter
from collections.abc import Iterator

from hivetrail_parser.scrubbing import scrub_host

from hivetrail.engines.interface import Engine
from hivetrail.settings.schema import Settings

_REQUESTS = """
    select kind, sum(requests), sum(case when ip is null then requests else 0 end)
    from int_request_counts group by kind
"""
_BOTS = """
    select crawler, sum(requests) as requests from mart_crawlers_daily
    group by crawler order by requests desc, crawler limit 1
"""
_OTHER_HOSTS = """
    select host, count(*) as requests from ods_requests
    where hint = 'elsewhere' and crawler is null and status < 400
    group by host having count(*) >= 3 order by requests desc, host limit 3
"""
_WHY_NO_PAGES = {
    "asset": "assets; check asset_paths and asset_extensions",
    "download": "downloads; check download_extensions",
    "excluded": "excluded; check hosts, exclude_pages and exclude_ips",
    "error": "errors; check that this is the log of the site itself",
    "redirect": "redirects; check that this is not the log of a port that only redirects",
    "no_request": "connections with no usable request; check log_format",
}


def doubts(engine: Engine, settings: Settings, outcomes: dict[str, int]) -> Iterator[str]:
    rows = list(engine.query(_REQUESTS).rows)
    kinds = Counter({kind: requests for kind, requests, _ in sorted(rows)})
    if kinds["excluded"] and (others := list(engine.query(_OTHER_HOSTS).rows)):
        named = ", ".join(f"{scrub_host(host)} ({requests:,})" for host, requests in others)
        yield f"Requests for other sites are left out, such as {named}; add any of yours to hosts."
    if not (kinds["page"] or outcomes.get("pageview")):
        other = "neither pages nor files; check include_pages, page_methods and page_statuses"
        why = _WHY_NO_PAGES.get(kinds.most_common(1)[0][0], other)
        yield f"No request is for a page. Most are {why}."
    elif outcomes.get("pageview", 0) * 100 < kinds["page"] and "bot" in outcomes:
        [(crawler, _)] = engine.query(_BOTS).rows
        cure = (
            "if the server writes a dash for every agent, have it log User-Agent, or leave that "
            "field out with log_format"
            if crawler == "(no agent)"
            else "`hivetrail explain` says why for each, and count_bots would count them"
        )
        yield f"Nearly everyone is a bot, and the busiest is {crawler}; {cure}."
    if sum(without for _, _, without in rows) * 2 > kinds.total():
        yield (
            "Most lines give no client address, so visitors cannot be told apart; log one, such as "
            "$remote_addr, %a or X-Forwarded-For, and name it in log_format or json_fields."
        )
    if settings.visitor.startswith("cookie:") and not list(
        engine.query("select 1 from ods_requests where account_id is not null limit 1").rows
    ):
        yield (
            f"No request has the cookie {settings.visitor[7:]}, so visitors are known by address "
            "and agent; log the Cookie header. Caddy writes REDACTED for it unless log_credentials "
            "is on."
        )
