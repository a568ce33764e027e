"""Failures that the user can act on, and the exit code of each."""

from enum import IntEnum


class Exit(IntEnum):
    """docs/commands.md lists these for schedulers. Typer adds 2."""

    OK = 0
    FAILED = 1
    SOME_FILES_REFUSED = 3
    STALE = 4
    ALERTS = 5
    STOPPED = 130


class HivetrailError(Exception):
    """The message is one plain sentence with the cause and the cure."""


class ChoiceError(HivetrailError):
    """A reader asked for days, a filter or a list that cannot be had. It tells nothing private."""


class QueryError(HivetrailError):
    """An engine refused a query."""


def first_line(error: object, limit: int = 400) -> str:
    """Another program's error, short enough to go inside one of our sentences."""
    lines = [line.strip() for line in str(error).splitlines() if line.strip()]
    return (lines[0] if lines else type(error).__name__)[:limit].rstrip(".")
