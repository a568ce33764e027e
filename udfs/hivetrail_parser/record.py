"""What every log format hands to the rest of the parser."""

from typing import NamedTuple


class Extra(NamedTuple):
    """Fields that only some formats log."""

    host: str | None = None
    content_type: str | None = None
    purpose: str | None = None
    cookie: str | None = None
    request_id: str | None = None
    response_ms: int | None = None
    named: str | None = None  # other fields, for dimensions, as `name=value` with tabs between


NO_EXTRA = Extra()

# The request line as logged, or its method, target and protocol where they are logged apart.
Request = str | tuple[str | None, str | None, str | None]


class Record(NamedTuple):
    """A line's fields, unescaped but otherwise as logged. None means that it logs no such field."""

    client: str | None  # an address, or a forwarded-for chain that ends in the peer
    user: str | None
    time: str
    request: Request
    status: str | None
    size: str | None
    referrer: str | None
    agent: str | None
    extra: Extra | None


class Unreadable(Exception):
    """A format does not fit a line. `column` says how far it got."""

    def __init__(self, reason: str, column: int = 0) -> None:
        super().__init__(reason)
        self.reason = reason
        self.column = column
