"""What a request's address suggests about its sender, whatever the server answered."""

import re

from .urls import Url

# Such a request is for another site on the server, or a CDN's own. Only the audit counts it.
NOT_FOR_THE_SITE = "elsewhere"

_BY_EXTENSION = {
    **dict.fromkeys(("css", "js", "mjs"), "script"),
    **dict.fromkeys(("png", "jpg", "jpeg", "gif", "webp", "avif", "svg", "bmp"), "image"),
    **dict.fromkeys(("woff", "woff2", "ttf", "otf", "eot"), "image"),
    **dict.fromkeys(("ico", "webmanifest"), "icon"),
}
_ICON = re.compile(r"favicon|apple-touch-icon|android-chrome|mstile|browserconfig\.xml")
# Secrets and back doors, which no page links to.
_PROBE = re.compile(
    r"/\.(?:env(?:$|[._/])|git(?:$|/)|svn/|hg/|aws/|ssh/|htpasswd$|vscode/sftp)"
    r"|/wp-config\.php|/vendor/phpunit/|/etc/passwd$|^/\.\./"
)
_IMAGE_IN_QUERY = re.compile(
    r"(?:^|&)(?:name|src|url|file|filename|img|image|path|f)=[^&]*\.(?:png|jpe?g|gif|webp|avif|svg)"
    r"(?:&|$)",
    re.IGNORECASE,
)
_NEXT_DATA = re.compile(r"/_next/data/[^/]+(/.*?)(?:(?<=/)index)?\.json", re.DOTALL)
_NEXT_QUERY = re.compile(r"(?:^|&)_rsc=[^&]*")


def hint(url: Url) -> str | None:
    """script (or style), image (or font), icon, or probe."""
    if _PROBE.search(url.path):
        return "probe"
    name = url.path.rpartition("/")[2].lower()
    if _ICON.match(name):
        return "icon"
    _, dot, extension = name.rpartition(".")
    if dot and extension in _BY_EXTENSION:
        return _BY_EXTENSION[extension]
    return "image" if url.query and _IMAGE_IN_QUERY.search(url.query) else None


def page_fetched_as_data(url: Url) -> Url | None:
    """The page whose content a framework asks for, on a click or in case of one."""
    if found := _NEXT_DATA.fullmatch(url.path):
        return url._replace(path=found[1])
    if url.query and "_rsc=" in url.query:
        return url._replace(query=_NEXT_QUERY.sub("", url.query).lstrip("&") or None)
    return None
