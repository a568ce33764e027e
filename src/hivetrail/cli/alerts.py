"""`hivetrail alerts`."""

import sys
import time
from dataclasses import asdict
from datetime import date, datetime
from typing import Annotated, Literal

import typer

from hivetrail.cli.options import DEFAULT_SITE, EngineOption, SiteOption, site_at
from hivetrail.errors import Exit
from hivetrail.terminal import say, show


def alerts(
    day: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="In place of the last whole day.")
    ] = None,
    form: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
    notify: Annotated[
        bool,
        typer.Option("--notify", help="Send each once, to the Apprise URLs in $HIVETRAIL_NOTIFY."),
    ] = False,
    site: SiteOption = DEFAULT_SITE,
    engine: EngineOption = None,
) -> None:
    """Say what was unusual in the last whole day. Exits with 5 if anything was."""
    from hivetrail.cli.output import json_text
    from hivetrail.cli.reading import tables_of
    from hivetrail.dashboard import alerts, notifying
    from hivetrail.dashboard.queries import Asker
    from hivetrail.dashboard.words import Words

    with tables_of(site_at(site), "alerts", engine) as (tables, built):
        chosen = day.date() if day else alerts.last_whole_day(tables, date.today())
        found = alerts.alerts_of(tables, chosen) if chosen else []
        reasons = alerts.why_not_judged(Asker(tables), chosen, chosen) if chosen else {}
        if day is None:
            for later in alerts.later_days_with_alerts(tables, chosen, date.today()):
                found += alerts.alerts_of(tables, later)
            found += alerts.stale_logs(built.contents().get("newest_request"), time.time())
    if form == "json":
        show(json_text([asdict(alert) for alert in found], 2))
    elif found:
        show("\n".join(alert.message for alert in found))
    if chosen is None or reasons:
        why = Words("en")(reasons[chosen]) if chosen else "no day is whole yet"
        which = chosen or "The last day"
        say(f"{which} was not judged, because {why}; only outages were looked for.")
    elif not found and sys.stderr.isatty():  # cron mails whatever is printed
        say(f"Nothing was unusual on {chosen}.")
    if notify:
        messages = [notifying.Message(alert.key, alert.message) for alert in found]
        notifying.notify(site_at(site), "hivetrail", messages)
    raise typer.Exit(Exit.ALERTS if found else Exit.OK)
