"""What a landing page's query says about where the visitor came from."""

import re

from .options import Options
from .referrers import Referrers
from .scrubbing import scrub_host, scrub_words
from .urls import decode_value, host_name, likely_legacy_charsets, parameters

# Each column, and the parameters that fill it: Google's, then Matomo's. Google Ads adds the
# campaign's number to every link, tagged or not.
_TAGS = {
    "utm_source": ("utm_source", "mtm_source", "pk_source"),
    "utm_medium": ("utm_medium", "mtm_medium", "pk_medium"),
    "utm_campaign": ("utm_campaign", "mtm_campaign", "pk_campaign", "pk_cpn", "gad_campaignid"),
    "utm_term": ("utm_term", "mtm_keyword", "mtm_kwd", "pk_keyword", "pk_kwd"),
}
COLUMNS = (*_TAGS, "click_id", "implied_source", "implied_channel")
NO_TAGS = (None,) * len(COLUMNS)

_LOOKS_LIKE_A_HOST = re.compile(r"(?:[a-z0-9-]+\.)+(?!(?:php|html?|aspx?)$)[a-z]{2,}")


def _click_ids(options: Options) -> list[str]:
    return [name for _, _, names in options.click_ids for name in names]


def query_cues(options: Options) -> list[str]:
    """A query can have tags only if it holds one of these."""
    return ["utm_", "mtm_", "pk_", "ref=", "fbclid", *_click_ids(options)]


class Tags:
    def __init__(self, options: Options) -> None:
        self._click_ids = _click_ids(options)
        self._may_be_tagged = re.compile("|".join(map(re.escape, query_cues(options)))).search
        self._referrers = Referrers(options)
        self._channels = {name: channel for _, name, channel, *_ in options.sources}

    def describe(self, query: str | None) -> tuple[str | None, ...]:
        """The values of COLUMNS."""
        if not query or not self._may_be_tagged(query.lower()):
            return NO_TAGS
        pairs = reversed(parameters(query).items())
        found = {name.lower().removeprefix("amp;"): value for name, value in pairs if value}
        tags = (next(filter(None, map(found.get, names)), None) for names in _TAGS.values())
        click_id = next((name for name in self._click_ids if name in found), None)
        return (*map(words, tags), click_id, *self._implied(found))

    def _implied(self, found: dict[str, str]) -> tuple[str | None, str | None]:
        """`ref=` has many uses, so it counts only if it names a known source or a host."""
        name = words(found.get("ref")) or ""
        source, channel = name, self._channels.get(name)
        if not channel and _LOOKS_LIKE_A_HOST.fullmatch(name) and host_name(name):
            known = self._referrers.source(name)
            source, channel = known.name or "", known.channel
        if source and channel not in (None, "internal", "spam"):
            return scrub_host(source), channel
        return ("facebook", "social") if "fbclid" in found else (None, None)


def words(value: str | None) -> str | None:
    """A tag or a search as reports show it."""
    text = decode_value(value, ("utf-8", *likely_legacy_charsets(value)))
    return text and scrub_words(text).lower()
