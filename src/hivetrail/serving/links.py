"""Lasting, read-only links to one site's dashboard. The site keeps only a hash of each."""

import hashlib
import json
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import NamedTuple

from hivetrail_parser.tokens import OWN_PREFIX

from hivetrail.errors import HivetrailError
from hivetrail.files import locked, replacing
from hivetrail.site.folder import Site

MOST_LINKS = 1000


class Link(NamedTuple):
    name: str
    sha256: str
    created: str
    shows_journeys: bool


def new_token() -> str:
    """The parser knows it by its prefix, and keeps it out of the tables."""
    return OWN_PREFIX + secrets.token_hex(20)


def _hash(site: Site, token: str) -> str:
    """With the folder's name, so that the original's links do not open a copy of the folder."""
    return hashlib.sha256(f"{site.name}/{token}".encode(errors="replace")).hexdigest()


def read_links(site: Site) -> list[Link]:
    try:
        return [Link(**entry) for entry in json.loads(site.links_file.read_bytes())]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except (ValueError, TypeError):
        raise HivetrailError(
            f"{site.links_file} is damaged; restore it, or delete it and add the links again."
        ) from None


def find_link(site: Site, token: str) -> Link | None:
    wanted = _hash(site, token)
    return next(
        (one for one in read_links(site) if secrets.compare_digest(one.sha256, wanted)), None
    )


@contextmanager
def _changing(site: Site) -> Iterator[list[Link]]:
    site.root.mkdir(0o700, parents=True, exist_ok=True)  # plain dbt's tables need no site
    with locked(site.root / ".links.lock", "link"):
        links = read_links(site)
        yield links
        with replacing(site.links_file) as draft:
            draft.write_text(json.dumps([link._asdict() for link in links], indent=1))


def add_link(site: Site, name: str, *, shows_journeys: bool) -> str:
    """Returns its token, which cannot be had again."""
    if not re.fullmatch(r"\S(?:.{0,98}\S)?", name) or not name.isprintable():
        raise HivetrailError("A link's name has 1 to 100 printable characters, such as acme.")
    with _changing(site) as links:
        if any(link.name == name for link in links):
            raise HivetrailError(
                f"There is a link {name} already; revoke it, or choose another name."
            )
        if len(links) >= MOST_LINKS:
            raise HivetrailError(f"A site can have {MOST_LINKS:,} links; revoke some.")
        token = new_token()
        links.append(Link(name, _hash(site, token), str(date.today()), shows_journeys))
    return token


def revoke_link(site: Site, name: str) -> None:
    if all(link.name != name for link in read_links(site)):
        raise HivetrailError(f"There is no link {name}; `hivetrail link list` names them.")
    with _changing(site) as links:
        links[:] = [link for link in links if link.name != name]
