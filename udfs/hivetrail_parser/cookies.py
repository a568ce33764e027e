"""Takes one cookie out of a logged Cookie header."""

import re
from collections.abc import Callable

from .formats.fields import logged
from .text import clean


def cookie_reader(name: str) -> Callable[[str | None], str | None]:
    search = re.compile(rf"(?:^|;)[ +]*{re.escape(name)}=([^;]*)", re.IGNORECASE).search

    def read(header: str | None) -> str | None:
        found = search(header) if header else None
        return clean(logged(found[1].strip('" '))) if found else None

    return read
