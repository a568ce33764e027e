"""Puts the report together as one HTML file."""

import base64
import hashlib
import re
import zipfile
from datetime import date
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from hivetrail.build.proxies import hiding_proxy
from hivetrail.dashboard.cards import formatted
from hivetrail.dashboard.privacy import masked
from hivetrail.dashboard.queries import Queries, run_query
from hivetrail.dashboard.sections import Builder
from hivetrail.dashboard.selection import Choice, choose_period
from hivetrail.dashboard.words import Words
from hivetrail.downloads import fetch, read_pins
from hivetrail.engines.interface import Engine
from hivetrail.errors import HivetrailError
from hivetrail.files import replacing
from hivetrail.settings.schema import Settings
from hivetrail.terminal import say

_HERE = Path(__file__).parent
_ECHARTS = "META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js"


def visit_filter(choice: Choice, settings: Settings) -> str | None:
    conditions = []
    if choice.segment is not None:
        if choice.segment not in settings.segments:
            known = ", ".join(settings.segments) or "none"
            raise HivetrailError(
                f"There is no segment {choice.segment}; hivetrail.yml has {known}."
            )
        conditions.append(settings.segments[choice.segment])
    if choice.where is not None:
        from hivetrail.settings.segments import checked_condition

        try:
            conditions.append(checked_condition(choice.where))
        except ValueError as error:
            raise HivetrailError(f"--where is wrong: {str(error).rstrip('.')}.") from None
    return " and ".join(f"({condition})" for condition in conditions) or None


def write_report(engine: Engine, settings: Settings, choice: Choice, path: Path) -> None:
    condition = visit_filter(choice, settings)
    views = {date.fromisoformat(row["dt"]): row["pv"] for row in run_query(engine, "days")}
    period = choose_period(choice, views, date.today())
    words = Words(choice.language or settings.report_language)
    content = Builder(
        Queries(engine, period, condition, settings.segments), period, settings, words
    ).content()

    library = chart_library()
    own = [(_HERE / "page" / name).read_text("utf-8") for name in ("tables.js", "charts.js")]
    scripts = [own[0], library, own[1]] if library else own[:1]
    pages = Environment(
        loader=FileSystemLoader(_HERE / "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["with_code"] = _with_code
    pages.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    pages.globals.update(words=words, has_charts=bool(library), is_filtered=bool(condition))
    html = pages.get_template("report.html").render(
        content=content,
        tiles=[_tile(name, content.current, content.previous, words) for name in content.current],
        period=period,
        is_partly_compared=min(views, default=date.min) > period.previous.first,
        hosts=masked(", ".join(settings.hosts)),
        zone=settings.timezone,
        proxy=masked(hiding_proxy(engine, settings, period.first, period.last) or ""),
        chosen=[masked(text) for text in (choice.segment, choice.where) if text],
        style=Markup((_HERE / "page" / "report.css").read_text("utf-8")),
        scripts=[Markup(script) for script in scripts],
        # The page's policy lets only these very scripts run, and nothing be fetched.
        hashes=[base64.b64encode(hashlib.sha256(s.encode()).digest()).decode() for s in scripts],
    )
    with replacing(path) as draft:
        draft.write_text(html, encoding="utf-8")


def chart_library() -> str | None:
    try:
        [jar] = fetch(read_pins(_HERE / "echarts.txt"), "the chart library", timeout=5)
    except HivetrailError as error:
        say(f"{error} The report has its tables but no charts.")
        return None
    with zipfile.ZipFile(jar) as archive:
        return archive.read(_ECHARTS).decode().replace("\r\n", "\n")


def _with_code(text: str) -> Markup:
    """Our own wording, with `names` set as code."""
    return Markup(re.sub(r"`([^`]*)`", r"<code>\1</code>", str(escape(text))))


def _tile(
    name: str, current: dict[str, Any], previous: dict[str, Any], words: Words
) -> dict[str, Any]:
    now, before = current[name], previous[name]
    tile = {"name": name, "value": now, "text": formatted(name, now, words), "change": None}
    if now is None or not before:
        return tile
    if name == "bounce_rate":
        change = round((now - before) * 100, 1)
        size, is_good = f"{abs(change):.1f} {words('points')}", change < 0
    else:
        change = round((now / before - 1) * 100, 1)
        size, is_good = f"{abs(change):,.1f}%", change > 0
    tone = "flat" if not change else "good" if is_good else "bad"
    arrow = "↑ " if change > 0 else "↓ " if change else ""
    return tile | {"change": arrow + size, "tone": tone, "before": formatted(name, before, words)}
