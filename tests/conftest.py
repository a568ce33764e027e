import os
from contextlib import ExitStack
from itertools import count
from unittest import mock

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("support")

from support import Sandbox, need  # noqa: E402
from thirds import third_of  # noqa: E402

from hivetrail.cli import updating  # noqa: E402
from hivetrail.engines.hive import install  # noqa: E402
from hivetrail.engines.hive.server import LocalServer  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--third", type=int, choices=range(3), help="of the slow tests")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Tests that share a build run in the same process."""
    slowest = (
        i for i in items if {"slow", "slow_hive", "cluster"} & {m.name for m in i.iter_markers()}
    )
    thirds = {item: third_of(item) for item in slowest}
    if (wanted := config.getoption("third")) is not None:
        items[:] = [item for item in items if thirds.get(item) == wanted]
    for item in items:
        folder = item.path.parent.name
        item.add_marker(
            pytest.mark.xdist_group(
                folder if folder in ("warehouse", "dashboard") else item.path.stem
            )
        )


@pytest.fixture(scope="session")
def hive_server(tmp_path_factory):
    """One real HiveServer2 for the whole session. It ends with this process."""
    need("java")
    host = Sandbox(tmp_path_factory.mktemp("hive"))
    ours = install.default_configuration

    def strict(folder):
        """With a stock limit on counters, deleting the files of external tables that it drops,
        and as from Hive 4.2 on failing a query that its optimizer cannot plan."""
        kept = {name: value for name, value in ours(folder).items() if "counters.max" not in name}
        return kept | {
            "hive.external.table.purge.default": True,
            "hive.cbo.fallback.strategy": "NEVER",
        }

    with ExitStack() as stack:
        stack.enter_context(host.site.created("tests"))
        with mock.patch.object(install, "default_configuration", strict):
            endpoint = stack.enter_context(LocalServer(host.site).in_use())
        os.environ["DBT_ENV_SECRET_HIVE_PASSWORD"] = endpoint.password
        yield endpoint


@pytest.fixture(scope="session")
def new_site(request, tmp_path_factory):
    """Makes sites. Those on Hive each get a schema of the one server."""
    numbers = count()

    def make(engine="duckdb", **given):
        if engine == "hive":
            port = request.getfixturevalue("hive_server").cluster.port
            schema = f"site_{next(numbers)}"
            given["hive"] = {"host": "127.0.0.1", "port": port, "auth": "ldap", "schema": schema}
        return Sandbox(tmp_path_factory.mktemp(engine), engine, **given)

    return make


@pytest.fixture(
    scope="module", params=["duckdb", pytest.param("hive", marks=pytest.mark.slow_hive)]
)
def engine(request):
    """For builds that `make test` leaves to `make test-hive` on Hive."""
    return request.param


@pytest.fixture
def no_reports_on_hive(monkeypatch):
    """A report takes Hive as long as a build, so a test of many builds leaves it to others."""
    present = updating.present

    def present_on_duckdb(run, engine, **options):
        if run.freshness.engine == "duckdb":
            present(run, engine, **options)

    monkeypatch.setattr(updating, "present", present_on_duckdb)
