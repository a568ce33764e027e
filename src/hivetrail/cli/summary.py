"""`hivetrail summary`."""

from datetime import timedelta
from typing import Annotated, Literal

import typer

from hivetrail.cli.options import (
    DEFAULT_SITE,
    EngineOption,
    FirstDayOption,
    LanguageOption,
    LastDayOption,
    SiteOption,
    site_at,
)
from hivetrail.terminal import say, show


def summary(
    site: SiteOption = DEFAULT_SITE,
    first: FirstDayOption = None,
    last: LastDayOption = None,
    form: Annotated[Literal["text", "html", "json"], typer.Option("--format")] = "text",
    notify: Annotated[
        bool,
        typer.Option("--notify", help="Send it once, to the Apprise URLs in $HIVETRAIL_NOTIFY."),
    ] = False,
    lang: LanguageOption = None,
    engine: EngineOption = None,
) -> None:
    """Say how the last whole week went, beside the one before.

    With only one of --from and --to, it covers the seven days that start or end there.
    """
    from hivetrail.cli.output import json_text
    from hivetrail.cli.reading import tables_of
    from hivetrail.dashboard import notifying
    from hivetrail.dashboard.queries import Asker
    from hivetrail.dashboard.selection import Choice
    from hivetrail.dashboard.summary import Summary, last_whole_week

    with tables_of(site_at(site), "summary", engine) as (tables, built):
        ask, start, end = Asker(tables), first and first.date(), last and last.date()
        if start or end:
            start, end = (
                start or (end and end - timedelta(6)),
                end or (start and start + timedelta(6)),
            )
        elif week := last_whole_week(ask, built):
            start, end = week.first, week.last
        else:
            say("The log has no whole week yet, so this covers the days that it has.")
        found = Summary(ask, built, Choice(start, end, language=lang), site_at(site).name)
        text, html, figures = found.as_text(), found.as_html(), found.as_json()
    show({"text": text, "html": html, "json": json_text(figures, 2)}[form])
    if notify:
        body = text.partition("\n\n")[2]  # the title is sent as such
        messages = [notifying.Message(f"summary {start} {end}", body, html)] if start else []
        if not notifying.notify(site_at(site), found.title, messages):
            say(
                "It was sent before."
                if start
                else "Nothing is sent until the log has a whole week."
            )
