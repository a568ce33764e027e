"""Puts a view together as HTML: the whole report in one file, or one page of the dashboard."""

import base64
import hashlib
import re
import zipfile
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from hivetrail.build.proxies import hiding_proxy
from hivetrail.build.reading import Built
from hivetrail.dashboard.cards import Card, change_of, formatted
from hivetrail.dashboard.catalogue import TABS
from hivetrail.dashboard.privacy import masked
from hivetrail.dashboard.queries import Asker
from hivetrail.dashboard.selection import Choice
from hivetrail.dashboard.view import View
from hivetrail.downloads import fetch, read_pins
from hivetrail.engines.interface import Engine
from hivetrail.errors import HivetrailError
from hivetrail.files import replacing
from hivetrail.terminal import say

_HERE = Path(__file__).parent


def _with_code(text: str) -> Markup:
    """Our own wording, with `names` set as code."""
    return Markup(re.sub(r"`([^`]*)`", r"<code>\1</code>", str(escape(text))))


PAGES = Environment(
    loader=FileSystemLoader(_HERE / "page"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
PAGES.filters.update(with_code=_with_code, masked=masked)
PAGES.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}


def write_report(engine: Engine, built: Built, choice: Choice, path: Path) -> View:
    view = View(Asker(engine, {}), built, choice, None)
    sections = {tab: cards for tab in TABS if (cards := view.cards(tab)) or tab == "overview"}
    proxy = hiding_proxy(engine, view.settings, view.period.first, view.period.last)
    html = render("report.html", view, sections, proxy=proxy)
    with replacing(path) as draft:
        draft.write_text(html, encoding="utf-8")
    return view


def render(template: str, view: View, sections: dict[str, list[Card]], **values: Any) -> str:
    style, scripts, hashes = _style_and_scripts(is_served=bool(view.address))
    return PAGES.get_template(template).render(
        view=view,
        words=view.words,
        address=view.address,
        sections=sections,
        tiles=_tiles(view) if "overview" in sections else [],
        has_charts=bool(chart_library()),
        style=style,
        scripts=scripts,
        hashes=hashes,
        **values,
    )


@cache
def _style_and_scripts(*, is_served: bool) -> tuple[Markup, list[Markup], list[str]]:
    """With each script's hash, since the page's policy lets only these very scripts run."""
    style, tables, charts, refresh = (
        (_HERE / "page" / name).read_text("utf-8")
        for name in ("report.css", "tables.js", "charts.js", "refresh.js")
    )
    library = chart_library()
    # The dashboard's pages fetch the library once, and the report must hold it.
    scripts = [tables] if not library else [tables, *([] if is_served else [library]), charts]
    scripts += [refresh] if is_served else []
    hashes = [base64.b64encode(hashlib.sha256(s.encode()).digest()).decode() for s in scripts]
    return Markup(style), list(map(Markup, scripts)), hashes


@cache
def chart_library() -> str | None:
    """hatch_build.py puts it in the package. One that was built offline must fetch it."""
    if (built_in := _HERE / "echarts.min.js").exists():
        return built_in.read_text("utf-8")
    try:
        [jar] = fetch(read_pins(_HERE / "echarts.txt"), "the chart library", timeout=5)
    except HivetrailError as error:
        say(f"{error} The report has its tables but no charts.")
        return None
    with zipfile.ZipFile(jar) as archive:
        [script] = (name for name in archive.namelist() if name.endswith("/dist/echarts.min.js"))
        return zipfile.Path(archive, script).read_text("utf-8")


def _tiles(view: View) -> list[dict[str, Any]]:
    (now, before), words = view.headline, view.words
    is_shown = {
        **dict.fromkeys(("conversions", "conversion_rate"), bool(view.settings.goals)),
        **dict.fromkeys(("revenue", "avg_order_value"), view.settings.has_revenue),
        "cost_per_conversion": now["cost_per_conversion"] is not None,
    }
    return [
        {
            **{"name": name, "value": value, "text": formatted(name, value, words)},
            "change": before and change_of(name, value, before[name], words),
            "before": before and formatted(name, before[name], words),
        }
        for name, value in now.items()
        if is_shown.get(name, True)
    ]
