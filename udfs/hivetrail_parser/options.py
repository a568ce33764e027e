"""The settings that decide how a line is parsed."""

from types import SimpleNamespace
from typing import Any

from .builtin import BY_SETTING


class Options(SimpleNamespace):
    """Has an attribute for each of the `parser_defaults` in dbt_project.yml, and two more.

    `click_ids` is the var of that name. `sources` holds the rows of the referrer_sources seed:
    host, source, channel, keyword_parameters and legacy_charset.
    """

    erasures: Any = None  # see erasures.py

    def built_in(self, setting: str) -> list[str]:
        """The entries that the site's own list of this name adds to."""
        return BY_SETTING[setting].split() if self.builtin_rules else []

    def dimensions_from(self, kind: str) -> list[tuple[str, str]]:
        """The name and source of each dimension that is a `parameter`, a `cookie` or a `field`."""
        return [(n, str(one[kind])) for n, one in sorted(self.dimensions.items()) if one.get(kind)]

    def replace(self, **changes: Any) -> "Options":
        return Options(**vars(self) | changes)
