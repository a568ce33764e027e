"""One site holds every scenario in this folder. Each module has a month of its own."""

import importlib
from functools import cache
from pathlib import Path

import pytest
from support import FIXED


def scenario_modules():
    paths = sorted(Path(__file__).parent.glob("test_*.py"))
    return [importlib.import_module(path.stem) for path in paths]


@pytest.fixture(scope="session")
def scenario_site(new_site):
    tried = set()

    @cache
    def build(engine):
        assert engine not in tried, "the build has failed once"
        tried.add(engine)
        modules = scenario_modules()
        settings = {}
        for name, value in (item for m in modules for item in getattr(m, "SETTINGS", {}).items()):
            settings[name] = settings[name] | value if name in settings else value
        box = new_site(engine, **FIXED, **settings)
        for module in modules:
            for name, content in getattr(module, "SITE_FILES", {}).items():
                (box.site.root / name).parent.mkdir(exist_ok=True)
                (box.site.root / name).write_text(content)
            for name, content in getattr(module, "LOGS", {}).items():
                box.write(name, content)
        assert box.run(box.logs) == 0
        box.dump = box.tables()
        return box

    return build


@pytest.fixture(scope="session", params=["duckdb", "hive"])
def site(request, scenario_site):
    return scenario_site(request.param)


@pytest.fixture
def rows(site):
    return site.dump.rows
