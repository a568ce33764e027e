"""Each package imports only from those below it, so there is no circle."""

import re
from graphlib import TopologicalSorter

from support import ROOT

LAYERS = ["cli", "dashboard", "build", "engines", "ingest", "settings", "site"]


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
    del graph["hivetrail.__main__"]
    for module, names in graph.items():
        own = module.split(".")[1]
        above = LAYERS[: LAYERS.index(own)] if own in LAYERS else LAYERS
        assert [n for n in names if f"{n}.".split(".")[1] in above] == [], module
    TopologicalSorter(graph).prepare()  # raises if modules are in a circle
