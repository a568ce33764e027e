"""Decides a request's kind: the first rule that holds wins."""

import re

from .builtin import ADMIN_PAGES
from .options import Options
from .patterns import Patterns, compile_globs
from .urls import Url

PREFETCH = re.compile(r"prefetch|prerender|preview", re.IGNORECASE)
_ASSET_TYPE = re.compile(
    r"image/|font/|audio/|video/|text/css|[^;]*(?:(?:java|ecma)script|font|wasm)", re.IGNORECASE
)
_DATA_TYPE = re.compile(r"[^;]*[/+]json|(?:text|application)/(?:rss\+|atom\+)?xml", re.IGNORECASE)
_DOWNLOAD_TYPE = re.compile(
    r"text/csv|application/(?:pdf|g?zip|epub|msword|octet-stream|vnd\.(?:ms-|openxml|oasis|android)"
    r"|x-(?:tar|gzip|bzip|xz|7z|rar|zip|msdownload|apple-diskimage))",
    re.IGNORECASE,
)


def status_set(entries: list[int | str]) -> set[int]:
    """Expands `200`, `"100-399"` and `"*"`."""
    statuses: set[int] = set()
    for entry in entries:
        first, _, last = ("0-999" if entry == "*" else str(entry)).partition("-")
        statuses.update(range(int(first), int(last or first) + 1))
    return statuses


class Kinds:
    def __init__(self, options: Options) -> None:
        self._methods = {method.upper() for method in options.page_methods}
        self._statuses = status_set(options.page_statuses)
        self._has_builtin_rules = options.builtin_rules
        self._excluded = Patterns(options.built_in("exclude_pages") + options.exclude_pages)
        self._assets = Patterns(options.built_in("asset_paths") + options.asset_paths)
        self._admin = Patterns(ADMIN_PAGES.split() if options.builtin_rules else [])
        self._included = compile_globs(options.include_pages).match
        self._named_pages = set(options.include_pages)
        self._by_extension = {
            **dict.fromkeys(options.built_in("download_extensions"), "download"),
            **dict.fromkeys(options.built_in("asset_extensions"), "asset"),
            **{extension.lower(): "download" for extension in options.download_extensions},
            **{extension.lower(): "asset" for extension in options.asset_extensions},
        }

    def kind(
        self,
        method: str | None,
        url: Url,
        page: str,
        hint: str | None,
        status: int | None,
        content_type: str | None,
    ) -> str:
        if not self._has_builtin_rules:
            hint = content_type = None
        is_named = url.path in self._named_pages
        if not is_named and self._excluded.match(url.path, url.query):
            return "excluded"
        status_allowed = status is None or status in self._statuses
        if not status_allowed and (status or 0) >= 400:
            return "error"
        if not is_named and (file_kind := self._file_kind(method, url, hint, content_type)):
            return file_kind
        method_allowed = method is None or method in self._methods or "*" in self._methods
        is_public = hint != "probe" and (is_named or not self._admin.match(url.path, None))
        if method_allowed and status_allowed and is_public and self._included(page):
            return "page"
        return "redirect" if status and 300 <= status < 400 and status != 304 else "other"

    def _file_kind(
        self, method: str | None, url: Url, hint: str | None, content_type: str | None
    ) -> str | None:
        name = url.path.rpartition("/")[2].partition(";")[0].lower()
        parts = name.rsplit(".", 2)[1:]  # two parts, for a setting such as tar.gz
        if parts and (
            kind := self._by_extension.get(".".join(parts)) or self._by_extension.get(parts[-1])
        ):
            return kind
        if method not in ("GET", "HEAD", None):
            return None  # a POST is something that a person did, and may be a goal
        if self._assets.match(url.path, url.query) or hint == "image":
            return "asset"
        if content_type:
            if _ASSET_TYPE.match(content_type) or _DATA_TYPE.match(content_type):
                return "asset"
            if _DOWNLOAD_TYPE.match(content_type):
                return "download"
        return None
