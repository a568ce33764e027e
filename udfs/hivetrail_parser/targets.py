"""What was asked for: method, URL, kind and campaign tags."""

import re
from typing import Any

from .domains import is_other_site
from .hints import NOT_FOR_THE_SITE, hint, page_fetched_as_data
from .kinds import Kinds
from .memo import Memo
from .options import Options
from .pages import Pages
from .record import Request
from .scrubbing import scrub, scrub_words
from .text import clean
from .urls import Url, decode_value, host_name, likely_legacy_charsets, parameters, split_url

_TAGS = ("utm_source", "utm_medium", "utm_campaign", "utm_term")
COLUMNS = (
    "host",
    "method",
    "path",
    "query",
    "page",
    "protocol",
    "status",
    "kind",
    "hint",
    "scrubbed_path",
    "search_term",
    *_TAGS,
    "click_id",
)
HOST, PATH, QUERY, PAGE, KIND, HINT = map(
    COLUMNS.index, ("host", "path", "query", "page", "kind", "hint")
)

# Parameters that advertising and mailing systems add. macros/definitions/sources.sql gives each its
# channel. fbclid is not one: Facebook adds it to every link, paid or not.
CLICK_IDS = (
    *(
        "gclid",
        "gbraid",
        "wbraid",
        "gad_source",
        "gad_campaignid",
        "msclkid",
        "bd_vid",
        "yclid",
        "qhclickid",
        "sg_vid",
    ),
    *("ttclid", "twclid", "li_fat_id", "gdt_vid", "rdt_cid", "dclid", "mc_cid"),
)
_TAGGED = re.compile("|".join(("utm_", *CLICK_IDS)), re.IGNORECASE)
_ROUTE = re.compile(r"[a-z_/]+/[\w/-]*")
_METHOD = re.compile(r"[A-Z][A-Z_-]{1,31}")
_PROTOCOL = re.compile(r"[A-Z]{3,5}/\d(?:\.\d)?")
_NO_TAGS = (None,) * (len(_TAGS) + 1)

# Request, status, and the logged host, content type and purpose.
Key = tuple[Request, str | None, str | None, str | None, str | None]


def split_request(request: Request) -> tuple[str | None, str | None, str | None]:
    """Method, target and protocol. The target is None unless there is a usable request."""
    if isinstance(request, tuple):
        method, target, protocol = request
    else:
        method, _, target = request.strip().partition(" ")
        target = target.lstrip(" ")
        before, _, protocol = target.rpartition(" ")
        if before and _PROTOCOL.fullmatch(protocol):
            target = before
        if _PROTOCOL.fullmatch(target):
            return None, None, None
    target = clean(target and target.strip())
    if target is None or (method is not None and not _METHOD.fullmatch(method)):
        return None, None, None
    if not protocol or not _PROTOCOL.fullmatch(protocol):
        return method, target, None
    return method, target, protocol if "." in protocol else f"{protocol}.0"


class Targets:
    def __init__(self, options: Options) -> None:
        self._kinds = Kinds(options)
        self._pages = Pages(options)
        self._search_parameters = options.search_parameters
        self._has_builtin_rules = options.builtin_rules
        own = {host.lower() for host in options.hosts}
        self._is_other_site: Memo[str, bool] = Memo(lambda host: is_other_site(host, own))
        self._knows_hosts = bool(own)

    def describe(self, key: Key) -> tuple[Any, ...]:
        """The values of COLUMNS."""
        request, logged_status, logged_host, content_type, purpose = key
        method, target, protocol = split_request(request)
        status = int(logged_status) if logged_status and logged_status != "-" else None
        host = host_name(logged_host)
        if target is None:
            return (
                host,
                None,
                None,
                None,
                None,
                None,
                status,
                "no_request",
                None,
                None,
                None,
                *_NO_TAGS,
            )
        url = self._pages.without_session(split_url(target))
        as_data = page_fetched_as_data(url) if self._has_builtin_rules else None
        url, suggested = as_data or url, "data" if as_data else hint(url)
        page = self._pages.name(url)
        # A dash in place of the status means that no answer was sent.
        answer = 0 if logged_status == "-" else status
        kind = self._kinds.kind(
            method, url, page, suggested, answer, None if as_data else content_type, purpose
        )
        if kind == "asset" and suggested is None and "." not in url.path:
            suggested = "image"  # by asset_paths or its content type
        host = host or url.host
        if host and self._knows_hosts and self._is_other_site[host]:
            kind, suggested = "excluded", NOT_FOR_THE_SITE
        return (
            *(host, method, url.path, url.query, scrub(page) if kind == "page" else None),
            *(protocol, status, kind, suggested),
            None if (scrubbed := scrub(url.path)) == url.path else scrubbed,
            self._search_term(url) if kind == "page" else None,
            *(_tags(url.query) if kind in ("page", "redirect") else _NO_TAGS),
        )

    def _search_term(self, url: Url) -> str | None:
        found = parameters(url.query)
        term = next((found[name] for name in self._search_parameters if found.get(name)), None)
        # Drupal's ?q=node/1 names a page.
        return None if term is None or _ROUTE.fullmatch(term) else _words(term) or None


def _tags(query: str | None) -> tuple[str | None, ...]:
    if not query or not _TAGGED.search(query):
        return _NO_TAGS
    found = {name.lower().removeprefix("amp;"): value for name, value in parameters(query).items()}
    click_id = next((name for name in CLICK_IDS if found.get(name)), None)
    # Google Ads adds the campaign's number to every link, tagged or not.
    found["utm_campaign"] = found.get("utm_campaign") or found.get("gad_campaignid", "")
    return (*(_words(found.get(tag)) for tag in _TAGS), click_id)


def _words(value: str | None) -> str | None:
    text = decode_value(value, ("utf-8", *likely_legacy_charsets(value)))
    return text and scrub_words(text).lower()
