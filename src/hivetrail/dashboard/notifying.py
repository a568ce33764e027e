"""Sends alerts and summaries through Apprise, each once to each address."""

import json
import os
from collections.abc import Sequence
from typing import Any, NamedTuple

from hivetrail.errors import HivetrailError
from hivetrail.files import locked, replacing
from hivetrail.project import digest
from hivetrail.site.folder import Site
from hivetrail.terminal import inert

VARIABLE = "HIVETRAIL_NOTIFY"
REMEMBERED = 2000
# A chat takes <!channel> or @everyone as a call to all, and [a](b) as a link. Strangers choose
# the names of pages and sources, so these marks become look-alikes that do nothing.
_HARMLESS = str.maketrans("<>@[]`", "‹›＠［］ˋ")


class Message(NamedTuple):
    key: str  # the same whenever the same thing is to be said
    text: str
    html: str | None = None


def notify(site: Site, title: str, messages: Sequence[Message]) -> int:
    """Returns how many addresses were sent something."""
    try:
        import apprise
    except ImportError:
        raise HivetrailError("--notify needs hivetrail's `notify` extra; install that.") from None
    services = {url: apprise.Apprise(url) for url in os.environ.get(VARIABLE, "").split()}
    if not services or not all(map(len, services.values())):
        raise HivetrailError(f"Set {VARIABLE} to one or more Apprise URLs, with spaces between.")
    successes = failures = 0
    site.root.mkdir(0o700, parents=True, exist_ok=True)  # plain dbt's tables need no site
    with locked(site.root / ".alerts.lock", "--notify"):
        sent = json.loads(site.sent_alerts.read_text()) if site.sent_alerts.exists() else []
        for url, service in services.items():
            # A URL may hold a password, so only a hash of it is kept.
            new = {mark: m for m in messages if (mark := digest([url, m.key])) not in sent}
            if new and _send(service, title, list(new.values())):
                sent, successes = sent + list(new), successes + 1
                with replacing(site.sent_alerts) as draft:
                    draft.write_text(json.dumps(sent[-REMEMBERED:]))
            elif new:
                failures += 1
    if failures:
        raise HivetrailError(
            f"{failures} of the addresses in {VARIABLE} refused the message; run again to retry."
        )
    return successes


def _send(service: Any, title: str, messages: list[Message]) -> bool:
    from apprise import NotifyFormat, OverflowMode

    plugin, html = service[0], messages[0].html
    # Some chats take a little HTML too, but only mail has room for a whole page.
    is_mail = (
        plugin.resolve_format(NotifyFormat.HTML) == NotifyFormat.HTML
        and plugin.body_maxlen > 30_000
    )
    if html and is_mail:
        return bool(service.notify(html, title, body_format=NotifyFormat.HTML))
    plugin.overflow_mode = OverflowMode.SPLIT
    text = inert("\n".join(message.text for message in messages)).translate(_HARMLESS)
    return bool(service.notify(text, title, body_format=NotifyFormat.TEXT))
