"""Works out the site's own host names from a sample of its requests."""

from collections import Counter
from collections.abc import Iterable

from hivetrail_parser.domains import registrable_domain
from hivetrail_parser.options import Options
from hivetrail_parser.referrers import Referrers
from hivetrail_parser.urls import split_url

from hivetrail.settings.detect.samples import Row, commonest

# Platforms that give tenants subdomains, and that the Public Suffix List does not mark as such.
_SHARED = {
    *("wordpress.com", "medium.com", "substack.com", "tumblr.com", "weebly.com", "typepad.com"),
    *("livejournal.com", "sourceforge.net", "squarespace.com", "ghost.io", "amazonaws.com"),
    *("azure.com", "cnblogs.com", "csdn.net", "iteye.com", "gitee.io", "aliyuncs.com"),
}


def infer_hosts(rows: list[Row], options: Options) -> list[str]:
    referrers = Referrers(options.replace(hosts=[]))

    def sites(hosts: Iterable[str | None]) -> Counter[str]:
        found: Counter[str] = Counter()
        for host, count in Counter(filter(None, hosts)).items():
            if referrers.known_source(host) is None:
                domain = registrable_domain(host)
                found[host if domain in _SHARED else domain] += count
        return found

    # A host that few requests name is a scanner's or a proxy's.
    logged = sites(row["host"] for row in rows)
    common = {host for host, count in logged.items() if count * 20 >= len(rows)}
    # Requests for other hosts are left out, so a small site whose pages browsers load is named too.
    loaded = sites(
        row["host"] for row in rows if row["path"] != "/" and row["host"] == row["referrer_host"]
    )
    if common:
        return sorted(common | {host for host, count in loaded.items() if count >= 3})
    embedding = sites(row["referrer_host"] for row in rows if row["kind"] == "asset")
    # With no assets logged, the site is the referrer that names pages which the visitor asked for.
    asked = {(row["client_id"], row["path"]) for row in rows if row["path"] != "/"}
    embedding = embedding or sites(
        row["referrer_host"]
        for row in rows
        if row["referrer"] and (row["client_id"], split_url(row["referrer"]).path) in asked
    )
    return [commonest(embedding)] if embedding else []
