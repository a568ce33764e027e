"""Writes tables.md from the models' YAML, and the signs in definitions.md from their seed."""

import csv
import re
from collections.abc import Iterator

from hivetrail import project

PAGE = project.ROOT / "docs" / "tables.md"
DEFINITIONS = project.ROOT / "docs" / "definitions.md"
INTRODUCTION = """\
<!-- Written by generate_tables.py from the models' YAML. -->
# Tables

Tables are Parquet. Most have a `dt`, a `YYYY-MM-DD` string, and on Hive are partitioned by it.
Those marked * have few rows a day, and keep all days in one file. `describe TABLE` shows what
each column means, in Beeline or `hivetrail sql`.
[Definitions](definitions.md) has the rules.
`referrer_sources`, `costs` and `bot_signs` are seeds.
"""
SECTIONS = {"Lines": "ods/ods_*", "Clickstream": "[bv]*/[!il]*", "Marts": "marts/*/mart_*"}
INTERNAL = """
## Not for analysts

Tables named `int_` are steps on the way, and those named `load_` are bookkeeping. Either may change
in any release. On Hive they are in the schema `<schema>_internal`, with `load_input`, which points
at the raw files, `load_state`, `load_notes`, and `load_site`, which says whose schema it is.
`hivetrail sql` finds them by their bare names.
With `keep_personal_days`, either engine has `load_aliases`.

| Table | Rows |
|---|---|
"""


def models(pattern: str) -> Iterator[tuple[str, str, str]]:
    """The cells of each one's name, description and columns."""
    for path in sorted((project.ROOT / "models").glob(f"{pattern}.sql"), key=lambda p: p.name):
        [model] = project.read_yaml(path.with_suffix(".yml"))["models"]
        mark = " *" if model.get("config", {}).get("meta", {}).get("is_small") else ""
        columns = ", ".join(project.columns_of(path.stem))
        yield f"`{path.stem}`{mark}", " ".join(model["description"].split()), columns


def page() -> str:
    text = INTRODUCTION
    for title, pattern in SECTIONS.items():
        text += f"\n## {title}\n\n| Table | Rows | Columns |\n|---|---|---|\n"
        for name, rows, columns in models(pattern):
            text += f"| {name} | {rows} | {columns} |\n"
    internal = [*models("**/int_*"), *models("**/load_*")]
    return text + INTERNAL + "".join(f"| {name} | {rows} |\n" for name, rows, _ in internal)


def definitions() -> str:
    """definitions.md, with the table after its comment made afresh."""
    table = "| Sign | Weight | Rule | Meaning |\n|---|---|---|---|\n"
    with (project.ROOT / "seeds" / "bot_signs.csv").open() as seed:
        for sign in csv.DictReader(seed):
            table += "| `{sign}` | {weight} | {bot_rule} | {sentence} |\n".format(**sign)
    return re.sub(r"(?<=bot_signs.csv. -->\n)(\|.*\n)*", table, DEFINITIONS.read_text())


if __name__ == "__main__":
    DEFINITIONS.write_text(definitions())
    PAGE.write_text(page())
