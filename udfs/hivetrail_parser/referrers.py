"""Where a request came from: the referrer's host, source, channel and search keyword."""

import re
from typing import Any, NamedTuple

from .domains import parents, registrable_domain, without_country_suffix
from .memo import Memo
from .options import Options
from .text import clean
from .urls import decode_value, page_of, parameters, split_url

COLUMNS = ("referrer", "referrer_host", "referrer_source", "referrer_channel", "referrer_keyword")
HOST, CHANNEL = COLUMNS.index("referrer_host"), COLUMNS.index("referrer_channel")
PAGE, QUERY = len(COLUMNS), len(COLUMNS) + 1

_BARE_HOST = re.compile(r"[\w-]+(?:\.[\w-]+)+(?::\d+)?")
_CHARSET_PARAMETERS = ("ie", "ei", "charset", "enc", "encoding")
# Strangers name the character set, so only these are taken. GB18030 contains GB2312 and GBK.
_CHARSETS = {
    **dict.fromkeys(("gb2312", "gbk", "gb18030", "gb"), "gb18030"),
    **dict.fromkeys(("shiftjis", "sjis"), "cp932"),
    **{"utf8": "utf-8", "big5": "big5", "eucjp": "euc-jp", "euckr": "cp949", "koi8r": "koi8-r"},
    **{"windows1251": "cp1251", "windows1252": "cp1252", "iso88591": "latin-1"},
}


class Source(NamedTuple):
    name: str | None
    channel: str | None
    keyword_parameters: tuple[str, ...] = ()
    legacy_charsets: tuple[str, ...] = ()


class Referrers:
    def __init__(self, options: Options) -> None:
        self._keep_query = options.keep_query
        self._own = {host.lower() for host in options.hosts}
        self._known = {
            (host or "").lower(): Source(
                name, channel, tuple((keywords or "").split()), tuple((charset or "").split())
            )
            for host, name, channel, keywords, charset in options.sources
        }
        self._sources = Memo(self._source)

    def describe(self, logged: str | None) -> tuple[Any, ...]:
        """The values of COLUMNS, then the page and query that the referrer names."""
        referrer = clean(logged)
        if referrer is None:
            return (None,) * (QUERY + 1)
        url = split_url(f"{referrer}/" if _BARE_HOST.fullmatch(referrer) else referrer)
        source = self._sources[url.host] if url.host else Source(None, None)
        keyword = _keyword(source, url.query) if source.keyword_parameters else None
        page = page_of(url, self._keep_query)
        return referrer, url.host, source.name, source.channel, keyword, page, url.query

    def known_source(self, host: str) -> Source | None:
        """The entry that names the most labels of the host."""
        stem = without_country_suffix(host)
        stems = parents(stem) if stem else []
        for depth, name in enumerate(parents(host)):
            found = self._known.get(name)
            if found is None and depth < len(stems):
                found = self._known.get(f"{stems[depth]}.*")
            if found:
                return found
        return None

    def _source(self, host: str) -> Source:
        if not self._own.isdisjoint(parents(host)):
            return Source(None, "internal")
        return self.known_source(host) or Source(registrable_domain(host), "referral")


def _keyword(source: Source, query: str | None) -> str | None:
    found = parameters(query)
    named = (re.sub(r"[-_]", "", found.get(name, "")).lower() for name in _CHARSET_PARAMETERS)
    hints = (_CHARSETS[name] for name in named if name in _CHARSETS)
    value = next((found[name] for name in source.keyword_parameters if found.get(name)), None)
    keyword = decode_value(value, (*hints, "utf-8", *source.legacy_charsets))
    return keyword and keyword.lower()
