"""The dashboard. It only reads, and opens the tables afresh for each request."""

import csv
import io
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from hivetrail.build.proxies import hiding_proxy
from hivetrail.build.reading import reading
from hivetrail.dashboard import filters
from hivetrail.dashboard.address import Address
from hivetrail.dashboard.catalogue import TABS, own_dimensions
from hivetrail.dashboard.now import this_minute
from hivetrail.dashboard.queries import Answers, Asker
from hivetrail.dashboard.selection import presets
from hivetrail.dashboard.view import View
from hivetrail.dashboard.writing import chart_library, render
from hivetrail.errors import HivetrailError
from hivetrail.ingest.recovery import read_catalog
from hivetrail.site.folder import Site
from hivetrail.terminal import not_a_formula

SHOWN_ROWS, SAVED_ROWS = 1000, 200_000
REMEMBERED_ROWS = 300_000
_HEADERS = {
    "Referrer-Policy": "no-referrer",  # the address holds the token
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cache-Control": "no-store",
}


class Dashboard:
    def __init__(self, site: Site, engine: str | None, token: str, *, is_plain: bool) -> None:
        self._is_plain = is_plain  # whether plain dbt builds the tables
        self._site, self._engine, self._token = site, engine, token
        self._turn = threading.Lock()  # one query uses every core
        self._build: str | None = None
        self._last_look: tuple[object, str] = None, ""
        self._answers: Answers = {}
        self._proxies: dict[Any, str | None] = {}

    def application(self) -> Starlette:
        routes = {
            "/": self._page,
            "/list.csv": self._csv,
            "/charts.js": self._library,
            "/edition": self._poll,
        }
        return Starlette(
            routes=[Route(path, self._guarded(answer)) for path, answer in routes.items()],
            middleware=[Middleware(TrustedHostMiddleware, ["127.0.0.1", "localhost"])],
        )

    def _guarded(self, answer: Callable[[Address], Response]) -> Callable[[Request], Response]:
        def respond(request: Request) -> Response:
            address = Address(tuple(request.query_params.multi_items()))
            response: Response
            if not secrets.compare_digest(address.get("token").encode(), self._token.encode()):
                response = PlainTextResponse(
                    "Open the address that `hivetrail serve` printed.", 403
                )
            else:
                try:
                    response = answer(address)
                except HivetrailError as error:
                    response = PlainTextResponse(str(error), 400)
            for name, value in _HEADERS.items():
                response.headers.setdefault(name, value)
            return response

        return respond

    @contextmanager
    def _view(self, address: Address) -> Iterator[tuple[View, Asker]]:
        with (
            self._turn,
            reading(self._site, "serve", self._engine, waits=False) as (engine, built),
        ):
            build = built.edition
            is_full = sum(map(len, self._answers.values())) > REMEMBERED_ROWS
            if build is None or build != self._build or is_full:
                self._build, self._answers, self._proxies = build, {}, {}
            ask = Asker(engine, self._answers)
            names = (*filters.NAMES, *own_dimensions(built.settings()))
            address = replace(address, filter_names=names)
            yield View(ask, built, address.choice(), address), ask

    def _edition(self) -> dict[str, object]:
        """Changes with each build and minute.

        A site's catalog is opened only if it was written to. Hive is asked once a minute about
        plain dbt's tables.
        """
        written: object = this_minute()
        if not self._is_plain:
            with suppress(FileNotFoundError):
                status = self._site.catalog_file.stat()
                written = status.st_ino, status.st_mtime_ns
        if written != self._last_look[0]:
            self._last_look = written, self._latest_build() or ""
        return {"build": self._last_look[1], "minute": this_minute()}

    def _latest_build(self) -> str | None:
        if self._is_plain:
            with reading(self._site, "serve", self._engine, waits=False) as (_, built):
                return built.edition
        with read_catalog(self._site) as catalog:
            return catalog.fact("published")

    def _poll(self, _: Address) -> Response:
        """An open page asks for this, to learn whether it is out of date."""
        return JSONResponse(self._edition())

    def _page(self, address: Address) -> Response:
        edition = self._edition()
        tab = address.get("tab") if address.get("tab") in TABS else TABS[0]
        with self._view(address) as (view, ask):
            if name := address.get("list"):
                sections = {"list": [view.whole_list(name, address.get("search"), SHOWN_ROWS)]}
            else:
                sections = {tab: view.cards(tab)}
            days = view.period.first, view.period.last
            if days not in self._proxies:
                self._proxies[days] = hiding_proxy(ask.engine, view.settings, *days)
            html = render(
                "dashboard.html",
                view,
                sections,
                proxy=self._proxies[days],
                edition=edition,
                now=view.now() if "overview" in sections else None,
                tab=tab,
                tabs=TABS,
                presets=presets(view.days),
                dimensions=[name for name in view.dimensions if name != "visitor_id"],
            )
        return HTMLResponse(html)

    def _csv(self, address: Address) -> Response:
        with self._view(address) as (view, _):
            card = view.whole_list(address.get("list"), address.get("search"), SAVED_ROWS)
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(
            [
                card.label,
                *(view.words.figure(c, "name") for c in card.columns[1:]),
            ]
        )
        writer.writerows(
            [
                not_a_formula(cell.whole_text or cell.text) if cell.is_text else cell.number
                for cell in line.cells
            ]
            for line in card.lines
        )
        saving = {"Content-Disposition": f'attachment; filename="{card.kind.name}.csv"'}
        # Without a byte-order mark, Excel would not take it for UTF-8.
        return Response(text.getvalue().encode("utf-8-sig"), headers=saving, media_type="text/csv")

    def _library(self, _: Address) -> Response:
        kept = {"Cache-Control": "private, max-age=86400"}
        return Response(chart_library(), headers=kept, media_type="text/javascript")
