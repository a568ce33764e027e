"""Someone whom a command names by an address, a user name or a visitor's id."""

import re
from typing import NamedTuple

from hivetrail_parser.addresses import parse_address

from hivetrail.engines.interface import Engine
from hivetrail.errors import HivetrailError
from hivetrail.hql.syntax import literal

_COLUMNS = {"ip": "lower(ip)", "user": "remote_user"}


class Person(NamedTuple):
    kind: str
    value: str

    @classmethod
    def checked(cls, kind: str, value: str) -> "Person":
        value = value.strip()
        address = parse_address(value)
        if (
            kind == "ip"
            and address
            and address.text
            and re.search(r"[:a-zA-Z]|^(\d+\.){3}\d+$", value)
        ):
            return cls(kind, address.text.lower())
        if (kind == "user" and value.strip("-")) or (
            kind == "visitor" and re.fullmatch(r"[0-9a-f]{16}", value)
        ):
            return cls(kind, value)
        expected = {
            "ip": "one address",
            "user": "a name",
            "visitor": "a visitor_id from the tables",
        }
        raise HivetrailError(f"--{kind} takes {expected[kind]}.")

    def condition(self, engine: Engine) -> str:
        """For int_requests. A visitor also has those of an address that carried on its visit."""
        if self.kind != "visitor":
            return f"{_COLUMNS[self.kind]} = {literal(self.value)}"
        changes = (
            f"select visitor_id from int_address_changes where earlier_id = {literal(self.value)}"
        )
        ids = [self.value, *(later for (later,) in engine.query(changes).rows)]
        return f"visitor_id in ({', '.join(map(literal, ids))})"
