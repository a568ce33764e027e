import os

import daemons
import pytest
from histories import SETTINGS, clean_load, traffic
from support import FENS_SETTINGS, need, real_log


@pytest.fixture(scope="module", autouse=True)
def isolated():
    if not os.environ.get("HIVETRAIL_TEST_ISOLATED"):
        pytest.skip("these daemons run only inside `make test-cluster`")
    need("java")
    os.environ["DBT_ENV_SECRET_HIVE_PASSWORD"] = daemons.PASSWORD


@pytest.fixture(scope="session")
def shop(new_site):
    """Two logs that fill every mart, and their tables on DuckDB."""
    lines = traffic(5, days=4)
    logs = ["".join(lines[: len(lines) // 2]), "".join(lines[len(lines) // 2 :])]
    return logs, clean_load(new_site(**SETTINGS), logs)


@pytest.fixture(scope="session")
def fens_halves(new_site):
    """The fens log half grown and whole, and its tables on DuckDB."""
    whole = real_log("fens/access.log").read_bytes()
    box = new_site(**FENS_SETTINGS)
    box.run(box.write("access.log", whole))
    return [whole[: len(whole) // 2], whole], box.tables()
