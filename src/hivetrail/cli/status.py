"""`hivetrail status`."""

from typing import Annotated, Any, Literal

import typer

from hivetrail.cli.options import DEFAULT_SITE, SiteOption, site_at
from hivetrail.errors import Exit
from hivetrail.terminal import counted, say, show

SHOWN_LOGS = 30


def status(
    site: SiteOption = DEFAULT_SITE,
    form: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
    max_age_hours: Annotated[
        float | None,
        typer.Option(min=0, help="Exit with 4 unless the tables hold a request this recent."),
    ] = None,
) -> None:
    """Show what is loaded, and where every line went."""
    from hivetrail.build.status import read_status
    from hivetrail.cli.output import json_text

    found = read_status(site_at(site), may_connect=max_age_hours is not None)
    show(json_text(found, 2) if form == "json" else describe(found))
    if max_age_hours is not None:
        age = found["age_seconds"]
        if not found["is_complete"] or age is None or age > max_age_hours * 3600:
            say(
                f"The tables hold no request from the last {max_age_hours:g} hours, or are "
                "incomplete; check that logs still arrive and that runs finish."
            )
            raise typer.Exit(Exit.STALE)


def describe(status: dict[str, Any]) -> str:
    from hivetrail.cli.output import table_text
    from hivetrail.cli.run_summary import describe_days, describe_outcomes

    logs = status["logs"]
    parts = [f"{status['site']}: {counted(status['lines'], 'line')}, engine {status['engine']}"]
    if not status["is_complete"]:
        parts.append("The tables are incomplete: a run is under way, or `hivetrail run` is needed.")
    elif status["days"]:
        parts[0] += f"\n{describe_days(status['days'])}"
    parts += status["damage"]
    if logs:
        rows = [(log["id"], log["name"], log["lines"], log["loaded_at"]) for log in logs]
        parts.append(table_text(["log", "name", "lines", "last added to"], rows[-SHOWN_LOGS:], 200))
    if len(logs) > SHOWN_LOGS:
        parts[-1] += f"\nand {len(logs) - SHOWN_LOGS:,} earlier ones, which --format json lists"
    if status["is_complete"]:
        parts.append(describe_outcomes(status["outcomes"]))
        parts += map(_describe_rejects, status["rejects"])
        parts += [
            f"The latest lines suggest adding to {name} in hivetrail.yml: {', '.join(values)}"
            for name, values in status["candidates"].items()
        ]
        if status["suggested_goals"]:
            parts.append(_describe_suggestions(status["suggested_goals"]))
    return "\n\n".join(parts)


def _describe_suggestions(goals: list[dict[str, Any]]) -> str:
    lines = (f"  {goal['line']}  # {counted(goal['visitors'], 'visitor')}" for goal in goals)
    start = "The site has no goals. People reached these lately; paste any into hivetrail.yml:"
    return "\n".join([start, "goals:", *lines])


def _describe_rejects(entry: dict[str, Any]) -> str:
    examples = (
        f"\n  {one['source_file']}:{one['line_number']}: {one['raw_line'][:200]}"
        for one in entry["examples"]
    )
    return f"Rejected as {entry['reason']}: {counted(entry['lines'], 'line')}" + "".join(examples)
