"""`hivetrail explain`."""

from datetime import datetime
from typing import Annotated, Any, Literal

import typer

from hivetrail.cli.options import DEFAULT_SITE, EngineOption, SiteOption, site_at
from hivetrail.errors import HivetrailError
from hivetrail.terminal import counted, show


def explain(
    ip: Annotated[str | None, typer.Option(help="A client address.")] = None,
    visitor: Annotated[str | None, typer.Option(help="A visitor_id from the tables.")] = None,
    day: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Only this day.")
    ] = None,
    form: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
    site: SiteOption = DEFAULT_SITE,
    engine: EngineOption = None,
) -> None:
    """Say why someone was taken for a person or a bot, and what became of each line.

    For example: hivetrail explain --ip 198.51.100.7
    """
    from hivetrail.build import explaining
    from hivetrail.build.person import Person
    from hivetrail.cli.output import json_text
    from hivetrail.cli.reading import tables_of

    if (ip is None) == (visitor is None):
        raise typer.BadParameter("give one of --ip and --visitor")
    person = (
        Person.checked("ip", ip) if ip is not None else Person.checked("visitor", visitor or "")
    )
    with tables_of(site_at(site), "explain", engine) as (tables, built):
        entries = explaining.explain(tables, built, person, day and day.date())
    if not entries:
        when = f" on {day:%Y-%m-%d}" if day else ""
        raise HivetrailError(f"The tables have no request from {person.value}{when}.")
    show(json_text(entries, 2) if form == "json" else "\n\n".join(map(_describe, entries)))


def _describe(entry: dict[str, Any]) -> str:
    from hivetrail.cli.output import table_text

    name = f" ({entry['crawler'].strip('()')})" if entry["crawler"] else ""
    who = f"visitor {entry['visitor_id']} at {entry['ip'] or 'no address'}"
    parts = [f"On {entry['day']}, {who} was a {entry['verdict']}{name}."]
    if agent := next((line["user_agent"] for line in entry["lines"]), None):
        parts.append(f"Agent: {agent[:300]}")
    if entry["carries_on_visit_of"]:
        parts.append(f"It carried on a visit of {entry['carries_on_visit_of']} from a new address.")
    parts.append(f"Its signs add up to {entry['score']}, and 4 or more makes a bot.")
    parts += (f"  {sign['weight']:+4} {sign['sentence']}" for sign in entry["signs"])
    if group := entry["group"]:
        parts.append(
            f"Of the month's {counted(group['visitors'], 'visitor')} like it ({group['name']}), "
            f"{group['proven']:,} loaded a page whole. About {group['share_of_people_proven']:.0%} "
            "of people do on this site."
        )
    rows = [
        (
            line["requested_at"][11:],
            " ".join(
                filter(
                    None, [line["method"], "?".join(filter(None, [line["path"], line["query"]]))]
                )
            ),
            *(line[column] or "" for column in ("status", "outcome", "why")),
        )
        for line in entry["lines"]
    ]
    parts.append(table_text(["time", "request", "status", "outcome", "why"], rows, 60))
    if entry["requests"] > len(rows):
        parts.append(f"and {counted(entry['requests'] - len(rows), 'more line')}")
    return "\n".join(parts)
