"""Sends each alert once, through Apprise."""

import json
import os

from hivetrail.dashboard.alerts import Alert
from hivetrail.errors import HivetrailError
from hivetrail.files import locked, replacing
from hivetrail.project import digest
from hivetrail.site.folder import Site
from hivetrail.terminal import inert

VARIABLE = "HIVETRAIL_NOTIFY"
REMEMBERED = 2000


def notify(site: Site, alerts: list[Alert]) -> None:
    try:
        import apprise
    except ImportError:
        raise HivetrailError("--notify needs hivetrail's `notify` extra; install that.") from None
    services = {url: apprise.Apprise(url) for url in os.environ.get(VARIABLE, "").split()}
    if not services or not all(map(len, services.values())):
        raise HivetrailError(f"Set {VARIABLE} to one or more Apprise URLs, with spaces between.")
    failures = 0
    site.root.mkdir(0o700, parents=True, exist_ok=True)  # plain dbt's tables need no site
    with locked(site.root / ".alerts.lock", "alerts"):
        sent = json.loads(site.sent_alerts.read_text()) if site.sent_alerts.exists() else []
        for url, service in services.items():
            # A URL may hold a password, so only a hash of it is kept.
            new = {mark: a for a in alerts if (mark := digest([url, a.key])) not in sent}
            body = "\n".join(inert(alert.message) for alert in new.values())
            if new and service.notify(body, "hivetrail", body_format=apprise.NotifyFormat.TEXT):
                sent += list(new)
                with replacing(site.sent_alerts) as draft:
                    draft.write_text(json.dumps(sent[-REMEMBERED:]))
            elif new:
                failures += 1
    if failures:
        raise HivetrailError(
            f"{failures} of the addresses in {VARIABLE} refused the alerts; run again to retry."
        )
