"""Finds the values of the site's own dimensions, in a request's query, cookies and logged fields.

They are kept as one text, with a tab between them: `plan=pro<TAB>variant=b`.
"""

import json

from .cookies import cookie_reader
from .formats.fields import field_key, logged
from .options import Options
from .scrubbing import scrub_value
from .text import clean, percent_decode
from .urls import decode_value, parameters

MOST_CHARACTERS = 100


class Dimensions:
    """Each method gives the dimensions that its source holds, or None."""

    def __init__(self, options: Options) -> None:
        self._parameters = options.dimensions_from("parameter")
        self._cookies = [(n, c, cookie_reader(c)) for n, c in options.dimensions_from("cookie")]
        self._fields = options.dimensions_from("field")

    def of_url(self, query: str | None, properties: str | None) -> str | None:
        """A beacon's properties count as parameters."""
        if not (properties or any(source in (query or "") for _, source in self._parameters)):
            return None
        found, reported = parameters(query), json.loads(properties or "{}")
        return joined(
            *(
                _entry(name, source, reported.get(source) or decode_value(found.get(source)))
                for name, source in self._parameters
            )
        )

    def of_fields(self, cookies: str | None, named: str | None) -> str | None:
        """`named` is that of a record's Extra."""
        fields = dict(pair.partition("=")[::2] for pair in (named or "").split("\t"))
        return joined(
            *(
                _entry(name, source, percent_decode(read(cookies) or ""))
                for name, source, read in self._cookies
            ),
            *(
                _entry(name, source, logged(fields.get(field_key(source))))
                for name, source in self._fields
            ),
        )


def joined(*dimensions: str | None) -> str | None:
    return "\t".join(filter(None, dimensions)) or None


def _entry(name: str, source: str, value: str | None) -> str | None:
    text = clean(" ".join((value or "")[: MOST_CHARACTERS * 10].split()))
    return text and f"{name}={scrub_value(source, text)[:MOST_CHARACTERS]}"
