"""The settings that decide how a line is parsed."""

from types import SimpleNamespace
from typing import Any


class Options(SimpleNamespace):
    """Has an attribute for each of the `parser_defaults` in dbt_project.yml, and `sources`.

    That holds the rows of the referrer_sources seed: host, source, channel, keyword_parameters
    and legacy_charset.
    """

    def replace(self, **changes: Any) -> "Options":
        return Options(**vars(self) | changes)
