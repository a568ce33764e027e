"""Who may read what: the owner reads every site, and a link opens one."""

import secrets
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response

from hivetrail.serving.base_url import BaseUrl
from hivetrail.serving.links import find_link
from hivetrail.site.folder import Site

_OWNER_COOKIE, _LINK_COOKIE = "hivetrail_owner", "hivetrail_link"
_COOKIE_SECONDS = 400 * 86400  # the longest that browsers allow


class Reader(NamedTuple):
    is_owner: bool
    sees_journeys: bool


class Gate:
    def __init__(self, owner_token: str, base: BaseUrl, *, is_local: bool) -> None:
        self._owner_token, self._base, self._is_local = owner_token, base, is_local

    def reader(self, request: Request, site: Site | None) -> Reader | None:
        """Cookies count only if neither the address nor an Authorization header has a token."""
        scheme, _, bearer = request.headers.get("Authorization", "").partition(" ")
        given = request.query_params.get("token", bearer if scheme.lower() == "bearer" else None)
        owners, links = (
            request.cookies.get(name, "") if given is None else given
            for name in (_OWNER_COOKIE, _LINK_COOKIE)
        )
        if secrets.compare_digest(owners.encode(), self._owner_token.encode()):
            return Reader(is_owner=True, sees_journeys=True)
        link = find_link(site, links) if site and links else None
        return link and Reader(is_owner=False, sees_journeys=link.shows_journeys)

    def uses_cookie(self, reader: Reader) -> bool:
        """A cookie for 127.0.0.1 goes to every port there, so on a laptop the owner's token stays
        in the address."""
        return not (reader.is_owner and self._is_local)

    def remember(self, response: Response, token: str, reader: Reader, site_name: str) -> None:
        response.set_cookie(
            _OWNER_COOKIE if reader.is_owner else _LINK_COOKIE,
            token,
            max_age=_COOKIE_SECONDS,
            path=self._base.path_of("" if reader.is_owner else site_name),
            secure=self._base.scheme == "https",
            httponly=True,
            samesite="lax",  # with strict, a link that is opened from a mail would not work
        )
