"""Puts cards together as HTML: the whole report in one file, or one page of the dashboard."""

import base64
import hashlib
import re
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from hivetrail.build.reading import Built
from hivetrail.dashboard.board import Board
from hivetrail.dashboard.cards import Card, formatted
from hivetrail.dashboard.catalogue import TABS
from hivetrail.dashboard.libraries import chart_library, world_map
from hivetrail.dashboard.names import masked
from hivetrail.dashboard.queries import Asker
from hivetrail.dashboard.selection import Choice
from hivetrail.dashboard.view import View
from hivetrail.engines.interface import Engine
from hivetrail.files import replacing
from hivetrail.settings.schema import ATTRIBUTION_MODELS
from hivetrail.terminal import say

_HERE = Path(__file__).parent


def _with_code(text: str) -> Markup:
    """Our own wording, with `names` set as code."""
    return Markup(re.sub(r"`([^`]*)`", r"<code>\1</code>", str(escape(text))))


@cache
def _page_file(name: str) -> Markup:
    return Markup((_HERE / "page" / name).read_text("utf-8"))


PAGES = Environment(
    loader=FileSystemLoader(_HERE / "page"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
PAGES.filters.update(with_code=_with_code, masked=masked)
PAGES.globals.update(
    formatted=formatted, world_map=world_map, page_file=_page_file, models=ATTRIBUTION_MODELS
)
PAGES.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}


def write_report(engine: Engine, built: Built, choice: Choice, path: Path) -> Board:
    board = Board(View(Asker(engine), built, choice), None)
    sections = {tab: cards for tab in TABS if (cards := board.tab(tab)) or tab == "overview"}
    if problem := board.view.problem_with_notes:
        say(f"{problem} Until then the report has no notes.")
    html = render("report.html", board, sections)
    with replacing(path) as draft:
        draft.write_text(html, encoding="utf-8")
    return board


def render(template: str, board: Board, sections: dict[str, list[Card]], **values: Any) -> str:
    scripts, hashes = _scripts(is_served=bool(board.address))
    return PAGES.get_template(template).render(
        board=board,
        view=board.view,
        words=board.view.words,
        address=board.address,
        sections=sections,
        has_charts=bool(chart_library()),
        scripts=scripts,
        hashes=hashes,
        **values,
    )


@cache
def _scripts(*, is_served: bool) -> tuple[list[Markup], list[str]]:
    """With each script's hash, since the page's policy lets only these very scripts run."""
    scripts = [_page_file("tables.js")]
    if library := chart_library():
        # The dashboard's pages fetch the library once, and the report must hold it.
        scripts += [*([] if is_served else [Markup(library)]), _page_file("charts.js")]
    scripts += [_page_file("refresh.js")] if is_served else []
    hashes = [base64.b64encode(hashlib.sha256(s.encode()).digest()).decode() for s in scripts]
    return scripts, hashes
