"""Reads hivetrail.yml, and adds to it what hivetrail has worked out."""

import difflib
import io
import re
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from hivetrail.errors import HivetrailError, first_line
from hivetrail.files import replacing
from hivetrail.project import default_settings
from hivetrail.settings.schema import Settings
from hivetrail.settings.text_files import read_text
from hivetrail.site.folder import Site

MAX_VALUES = 500_000
_TEMPLATE = Path(__file__).with_name("template.yml")


def _text(site: Site) -> str:
    return read_text(site.settings_file) if site.settings_file.exists() else ""


def read_given(site: Site) -> dict[str, Any]:
    """The settings that the file gives a value."""
    return dict(_parsed(_text(site), site))


@lru_cache(200)  # one `serve` may have many sites
def _parsed(text: str, site: Site) -> dict[str, Any]:
    try:
        if "*" in text and _size(YAML(typ="safe", pure=True).compose(text), {}) > MAX_VALUES:
            raise HivetrailError(
                f"{site.settings_file} has more than {MAX_VALUES:,} values once its aliases are "
                "written out; remove some."
            )
        given = YAML(typ="safe", pure=True).load(text)
    except (YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f" on line {mark.line + 1}" if mark else ""
        problem = first_line(getattr(error, "problem", None) or error)
        cure = "indent with spaces" if "'\\t'" in problem else "quote any value that holds * { or :"
        raise HivetrailError(
            f"{site.settings_file} is not YAML{where} ({problem}); {cure}."
        ) from None
    if not isinstance(given, dict | None):
        raise HivetrailError(f"{site.settings_file} must hold lines such as `timezone: UTC`.")
    return {str(key): value for key, value in (given or {}).items() if value is not None}


def _size(node: Any, known: dict[int, int]) -> int:
    """Aliases of aliases let a few lines stand for billions of values."""
    if id(node) not in known:
        value = getattr(node, "value", None)
        parts = [p for item in value for p in _as_tuple(item)] if isinstance(value, list) else []
        known[id(node)] = 1 + sum(_size(part, known) for part in parts)
    return known[id(node)]


def _as_tuple(item: Any) -> tuple[Any, ...]:
    return item if isinstance(item, tuple) else (item,)


def settle(site: Site, given: dict[str, Any]) -> Settings:
    """Checks the given settings and fills in the rest."""
    try:
        settings = Settings.model_validate(default_settings() | given)
    except ValidationError as error:
        raise HivetrailError(f"In {site.settings_file}, {_explain(error)}.") from None
    if settings.hive:
        files = {"ca_cert": settings.hive.ca_cert, "keytab": settings.hive.keytab}
        placed = {name: site.root / path.expanduser() for name, path in files.items() if path}
        settings = settings.model_copy(update={"hive": settings.hive.model_copy(update=placed)})
    if settings.geoip_database is None:
        return settings
    from hivetrail_parser.places import open_database

    path = site.root / settings.geoip_database.expanduser()
    try:
        open_database(str(path))
    except Exception as error:  # the readers raise plain Exception
        raise HivetrailError(
            f"In {site.settings_file}, geoip_database cannot be read ({first_line(error)}); "
            "give the path of an .mmdb or .xdb file."
        ) from None
    return settings.model_copy(update={"geoip_database": path})


def read_settings(site: Site) -> Settings:
    return settle(site, read_given(site))


def _explain(error: ValidationError) -> str:
    problem = error.errors()[0]
    name = ".".join(part for part in problem["loc"] if isinstance(part, str) and part != "[key]")
    if problem["type"] == "extra_forbidden":
        close = difflib.get_close_matches(name.lower(), Settings.model_fields, 1)
        return f"{name} is not a setting; " + (f"did you mean {close[0]}" if close else "remove it")
    if problem["type"] == "missing":
        return f"{name} is missing; add it"
    if problem["type"] == "value_error":
        return f"{name} is wrong: {problem['ctx']['error']}".rstrip(".")
    return f"{name} cannot be {str(problem['input'])[:80]!r}: {problem['msg'].lower()}"


def edit(site: Site, added: dict[str, Any], removed: Collection[str] = ()) -> None:
    """Changes some settings in the file, and keeps its comments."""
    text = _text(site) if site.settings_file.exists() else _TEMPLATE.read_text("utf-8")
    yaml = YAML()
    yaml.preserve_quotes = True
    yaml.default_flow_style = None
    yaml.width = 1000
    document = yaml.load(text)
    output = io.StringIO()
    if document is None:  # nothing but comments, which a round trip would lose
        output.write("".join(f"{line}\n" for line in text.splitlines() if line.lstrip()[:1] == "#"))
        document = yaml.load("{}")
        document.fa.set_block_style()
    document.update(added)
    for name in removed if document.fa.flow_style() else ():
        del document[name]
    yaml.dump(document, output)
    text = output.getvalue()
    # The library would drop the comments after a setting along with it.
    for name in removed:
        text = re.sub(rf"(?m)^{name}:.*\n(?:[ -].*\n)*", "", text)
    with replacing(site.settings_file.resolve()) as draft:
        draft.write_text(text, encoding="utf-8")
