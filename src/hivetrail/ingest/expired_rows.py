"""What is kept of a request once its day has expired: its row of the ODS, with nothing personal."""

import hashlib
import json
import re
import secrets
from fnmatch import fnmatchcase
from typing import Any

from hivetrail_parser.batch import Parser
from hivetrail_parser.clock import Moment
from hivetrail_parser.formats import LineReader
from hivetrail_parser.scrubbing import scrub
from hivetrail_parser.text import decode

from hivetrail.ingest.store import Content

_DROPPED = {*Moment._fields, "remote_user", "user_agent", "scrubbed_path", "scrubbed_referrer"}
IDS = ("client_id", "account_id", "ip")


def address_key(ip: str) -> str:
    """As the macro of this name has it."""
    return ip if ip[0] == "#" else "#" + hashlib.md5(ip.encode()).hexdigest()[:16]


def is_unlinked(key: str) -> bool:
    return key.lstrip("#")[0] == "x"


class ExpiredRows:
    def __init__(
        self, parser: Parser, before: int, seen_since: set[str], patterns: list[str]
    ) -> None:
        """`seen_since` has the ids on the days that are kept. `patterns` are those of the goals."""
        self._parser, self._before, self._seen_since = parser, before, seen_since
        pieces = (p for pattern in patterns for p in pattern.partition("?")[2].split("&"))
        self._asked_for = {p.replace("[", "[[]") for p in pieces if p.rpartition("=")[2].strip("*")}
        self._secret = secrets.token_bytes(16)  # never stored

    def of(self, content: Content) -> dict[int, str]:
        """The JSON for each of a chunk's expired requests, by line number."""
        lines = decode(content.block).removesuffix("\n").split("\n")
        numbers = range(content.preface.first_line, content.preface.first_line + len(lines))
        reader = LineReader(self._parser.formats, content.preface.header)
        batch = self._parser.parse(reader, lines, numbers, is_stored=True)
        rows = {
            u.line_number: json.loads(u.raw_line or "")
            for u in batch.unread
            if u.outcome == "expired"
        }
        for index, number in enumerate(batch.line_numbers):
            row: dict[str, Any] = {}
            for group in batch.groups:
                row.update(zip(group.names, group.values[group.codes[index]]))
            if row["epoch_ms"] < self._before:
                rows[number] = self._without_person(row)
        for row in rows.values():
            row.update({name: self._id(row[name]) for name in IDS if name in row})
        return {number: json.dumps(row, separators=(",", ":")) for number, row in rows.items()}

    def _without_person(self, row: dict[str, Any]) -> dict[str, Any]:
        path, _, query = (row["referrer_url"] or "").partition("?")
        changes = {
            "time": str(row["epoch_ms"]).zfill(13) if row["has_time"] else row["dt"],
            "is_expired": True,
            "ip": row["ip"] and address_key(row["ip"]),
            "path": row["scrubbed_path"] or row["path"],
            "query": row["query"] and self._query(row["query"]),
            "referrer": row["scrubbed_referrer"] or row["referrer"],
            "referrer_url": (scrub(path) + (query and f"?{self._query(query)}")) or None,
        }
        return {k: v for k, v in (row | changes).items() if v is not None and k not in _DROPPED}

    def _query(self, query: str) -> str:
        """Only which values were equal is kept, and what a goal looks for."""
        pairs = []
        for pair in query.split("&"):
            name, mark, value = pair.partition("=")
            if any(fnmatchcase(pair, piece) for piece in self._asked_for):
                pairs.append(scrub(pair))
            elif re.fullmatch(r"[\w.\[\]-]{1,24}", name) and (mark or name.isalpha()):
                pairs.append(scrub(name) + mark + (value and self._hash(value)[:6]))
            else:
                pairs.append(self._hash(pair)[:6])
        return "&".join(pairs)

    def _id(self, key: str) -> str:
        """An id that is still in use stays, so that its visitor is not counted as two."""
        if key in self._seen_since or is_unlinked(key):
            return key
        return ("#x" if key[0] == "#" else "x") + self._hash(key)[:15]

    def _hash(self, text: str) -> str:
        return hashlib.blake2b(text.encode("utf-8", "surrogatepass"), key=self._secret).hexdigest()
