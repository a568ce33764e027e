"""dbt as a data engineer runs it: its own command, on a project folder, against HiveServer2."""

import json
import os
import re
import shutil
import subprocess
from contextlib import closing, contextmanager
from dataclasses import replace

from support import BIN, ROOT, read_tables

from hivetrail.engines.duckdb.engine import DuckDB
from hivetrail.engines.duckdb.store import Store
from hivetrail.engines.hive.bundle import parser_archive
from hivetrail.engines.hive.connection import connect
from hivetrail.engines.interface import plain
from hivetrail.hql.syntax import with_schemas
from hivetrail.site.folder import Site


def copy_project(folder):
    for name in ("macros", "models", "seeds"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(ROOT / name, folder)
    return folder


class PlainDbt:
    def __init__(self, folder, server, schema, **variables):
        self.folder, self.schema, self.vars = folder, schema, variables
        self._server = replace(
            server, cluster=server.cluster.model_copy(update={"database": schema})
        )

    def __call__(self, command, code=0, **variables):
        """Returns what dbt printed. A var of None is left out."""
        given = {k: v for k, v in (self.vars | variables).items() if v is not None}
        environment = self.environment() | {"HIVETRAIL_PARSER": str(parser_archive())}
        (self.folder / "logs/dbt.log").unlink(missing_ok=True)
        done = subprocess.run(
            [BIN / "dbt", "--no-use-colors", *command.split(), "--vars", json.dumps(given)],
            cwd=self.folder,
            env=os.environ | environment,
            capture_output=True,
            text=True,
            timeout=1200,
        )
        assert done.returncode == code, done.stdout[-2500:] + done.stderr[-2000:]
        self.output = done.stdout
        return done.stdout

    def outcomes(self):
        """What the last command did with each model."""
        return dict(re.findall(r"OK created sql \w+ model \w+\.(\w+) \.* *\[(.*) in ", self.output))

    def statements(self):
        """Those that the last command sent."""
        log = (self.folder / "logs/dbt.log").read_text()
        return re.findall(
            r"(?s)\]: On [\w.\- ]+: (?!Close|ROLLBACK|COMMIT)(.*?)\n\S*\d\d:\d\d:\d\d", log
        )

    def query(self, *statements):
        with self._connected() as execute:
            for hql in statements:
                rows = [tuple(map(plain, row)) for row in execute(hql).rows]
        return rows

    def tables(self, names):
        with self._connected() as execute:
            return read_tables(execute, names)

    def environment(self):
        return self._server.environment()

    @contextmanager
    def _connected(self):
        with connect(self._server) as session:
            session.create_schema()
            session.execute(f"use {self.schema}")
            yield lambda hql: session.execute(with_schemas(hql, session.tables()))

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        assert old in text
        (self.folder / name).write_text(text.replace(old, new, 1))


class PlainDuckDB(PlainDbt):
    """The same commands on the profile's other target."""

    def __init__(self, folder, **variables):
        self.folder, self.vars = folder, variables

    def environment(self):
        return {"DBT_TARGET": "duckdb"}

    @contextmanager
    def _connected(self):
        store = Store(self.folder / "warehouse")
        store.publish()
        with closing(DuckDB(Site(self.folder), store)) as engine:
            yield engine.query
