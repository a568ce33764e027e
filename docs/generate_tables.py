"""Writes docs/tables.md from the models' YAML: python docs/generate_tables.py"""

from hivetrail import project

PAGE = project.ROOT / "docs" / "tables.md"
INTRODUCTION = """\
<!-- Written by generate_tables.py from the models' YAML. -->
# Tables

Tables are Parquet, partitioned by `dt`, a `YYYY-MM-DD` string; the weekly and monthly marts by
their first column; `mart_retention_weekly`, `ods_rejects` and the bookkeeping not at
all. `describe TABLE` shows what each column means, in Beeline or `hivetrail sql`.
[Definitions](definitions.md) has the rules.
`referrer_sources` and `costs` are seeds.
"""
SECTIONS = {"Lines": "ods/ods_*", "Clickstream": "clickstream/*", "Marts": "marts/*/*"}
INTERNAL = """
## Not for analysts

Tables named `int_` are steps on the way, and those named `load_` are bookkeeping. Either may change
in any release. On Hive there are also `load_input`, which points at the raw files,
`load_written_days`, and `load_site`, which says whose schema it is.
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
    internal = models("intermediate/*") + models("ods/load_*")
    return text + INTERNAL + "".join(f"| `{name}` | {rows} |\n" for name, rows in internal)


if __name__ == "__main__":
    PAGE.write_text(page())
