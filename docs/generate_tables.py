"""Writes tables.md from the models' YAML, and the signs in definitions.md from their seed."""

import csv
import re

from hivetrail import project

PAGE = project.ROOT / "docs" / "tables.md"
DEFINITIONS = project.ROOT / "docs" / "definitions.md"
INTRODUCTION = """\
<!-- Written by generate_tables.py from the models' YAML. -->
# Tables

Tables are Parquet, partitioned by `dt`, a `YYYY-MM-DD` string; the weekly and monthly marts by
their first column; `mart_retention_weekly`, `ods_rejects` and the bookkeeping not at
all. `describe TABLE` shows what each column means, in Beeline or `hivetrail sql`.
[Definitions](definitions.md) has the rules.
`referrer_sources`, `costs` and `bot_signs` are seeds.
"""
SECTIONS = {"Lines": "ods/ods_*", "Clickstream": "[bv]*/[!i]*", "Marts": "marts/*/mart_*"}
INTERNAL = """
## Not for analysts

Tables named `int_` are steps on the way, and those named `load_` are bookkeeping. Either may change
in any release. On Hive there are also `load_input`, which points at the raw files,
`load_state`, `load_written_days`, and `load_site`, which says whose schema it is.
With `keep_personal_days`, either engine has `load_aliases`.

| Table | Rows |
|---|---|
"""


def models(pattern: str) -> list[tuple[str, str]]:
    """The name and description of each."""
    paths = sorted((project.ROOT / "models").glob(f"{pattern}.sql"), key=lambda path: path.name)
    declared = (project.read_yaml(path.with_suffix(".yml"))["models"][0] for path in paths)
    return [(model["name"], " ".join(model["description"].split())) for model in declared]


def page() -> str:
    text = INTRODUCTION
    for title, pattern in SECTIONS.items():
        text += f"\n## {title}\n\n| Table | Rows | Columns |\n|---|---|---|\n"
        for name, rows in models(pattern):
            text += f"| `{name}` | {rows} | {', '.join(project.columns_of(name))} |\n"
    internal = models("**/int_*") + models("ods/load_*")
    return text + INTERNAL + "".join(f"| `{name}` | {rows} |\n" for name, rows in internal)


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
