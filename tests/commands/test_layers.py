"""Each package imports only from those below it, so there is no circle."""

import re
from graphlib import TopologicalSorter

from support import ROOT

from hivetrail import project

LAYERS = ["cli", "serving", "dashboard", "build", "engines", "ingest", "settings", "site"]


def imports():
    for path in (ROOT / "src/hivetrail").rglob("*.py"):
        module = ".".join(path.relative_to(ROOT / "src").with_suffix("").parts)
        found = re.findall(r"from (hivetrail\b[\w.]*) import \(?([\w, ]*)", path.read_text())
        yield (
            module,
            {
                name
                for origin, names in found
                for name in (origin, *(f"{origin}.{one.strip()}" for one in names.split(",")))
            },
        )


def test_no_package_imports_from_one_above_it():
    graph = dict(imports())
    assert len(graph) > 50
    del graph["hivetrail.__main__"], graph["hivetrail.__init__"]  # the two ways in
    for module, names in graph.items():
        own = module.split(".")[1]
        above = LAYERS[: LAYERS.index(own)] if own in LAYERS else LAYERS
        assert [n for n in names if f"{n}.".split(".")[1] in above] == [], module
    TopologicalSorter(graph).prepare()  # raises if modules are in a circle


def test_a_folder_of_models_reads_only_earlier_ones():
    stages = ["ods", "requests", "bots", "visits", "marts"]
    paths = list((project.ROOT / "models").rglob("*.sql"))
    stage = {p.stem: stages.index(p.relative_to(project.ROOT / "models").parts[0]) for p in paths}
    for path in paths:
        read = re.findall(r"ref\('(\w+)'\)", path.read_text())
        assert [name for name in read if stage.get(name, 0) > stage[path.stem]] == [], path.stem


def test_four_models_read_every_request():
    readers = {
        path.stem
        for path in (project.ROOT / "models").rglob("*.sql")
        if re.search(r"ref\('(int|ods)_requests'\)", path.read_text())
    }
    assert readers == {"int_activity", "int_request_counts", "int_path_days", "mart_health_hourly"}


def test_no_table_is_built_from_a_light_mart():
    """Builds of new lines leave those out on DuckDB, so such a table would fall behind."""
    light = {
        path.stem
        for path in (project.ROOT / "models").rglob("*.yml")
        if "is_light: true" in path.read_text()
    }
    assert "mart_ips_daily" in light
    for path in (project.ROOT / "models").rglob("*.sql"):
        is_on_duckdb = "target.type == 'hive'" not in path.with_suffix(".yml").read_text()
        if is_on_duckdb and path.stem not in light:
            assert light.isdisjoint(re.findall(r"ref\('(\w+)'\)", path.read_text())), path.stem


def test_macros_call_each_other_by_the_packages_name():
    """In another project's model, dbt would not find them without it."""
    texts = {path: path.read_text() for path in (project.ROOT / "macros").rglob("*.sql")}
    names = "|".join(re.findall(r"macro (\w+)\(", "".join(texts.values())))
    for path, text in texts.items():
        code = " ".join(re.findall(r"(?s)\{[{%].*?[%}]\}", re.sub(r"(?s)\{#.*?#\}", "", text)))
        assert re.findall(rf"(?<![\w.])(?<!macro )(?:{names})\(", code) == [], path.name


def test_a_comment_does_not_change_the_parsers_digest(tmp_path):
    digests = []
    for code in ('"""One."""\nx = 1  # one\n', '"""Two."""\n\n# two\nx = 1\n', "x = 2\n"):
        (tmp_path / "a.py").write_text(code)
        digests.append(project.code_digest([tmp_path / "a.py"]))
    assert digests[0] == digests[1] != digests[2]
