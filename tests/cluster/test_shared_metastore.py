"""A metastore of its own that cannot rename a table, shared by two servers, Spark and Trino.

The servers run in Tokyo's time zone, register in ZooKeeper and check passwords in a real directory.
The tests share one warehouse, and go in order.
"""

import json
import os
import subprocess
from contextlib import ExitStack
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import daemons
import pytest
import requests
from daemons import daemon, running
from sites import site_for
from support import ORIGIN, Tables, need, wait_for

from hivetrail import project
from hivetrail.engines.hive import install
from hivetrail.engines.interface import plain

pytestmark = pytest.mark.cluster

METASTORE = "thrift://127.0.0.1:9083"
PORTS = (10011, 10012)
DOCUMENTED = ["ods_rejects", "ods_requests", *project.published_tables()]


def directory(folder):
    """slapd, with one analyst."""
    (folder / "data").mkdir(parents=True)
    (folder / "slapd.conf").write_text(
        "include /etc/ldap/schema/core.schema\nmodulepath /usr/lib/ldap\nmoduleload back_mdb\n"
        f"database mdb\nsuffix o=example\ndirectory {folder}/data\n"
    )
    entries = (
        "dn: o=example\nobjectClass: organization\n\n"
        f"dn: cn=analyst,o=example\nobjectClass: person\nsn: analyst\nuserPassword: {daemons.PASSWORD}\n"
    )
    settings = ["-f", folder / "slapd.conf"]
    subprocess.run([need("slapadd"), *settings], input=entries, text=True, check=True)
    address = ["-h", "ldap://127.0.0.1:3389", "-d", "0"]
    return running(folder, [need("slapd"), *settings, *address], 3389)


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    """Their processes, by port."""
    folder, path = tmp_path_factory.mktemp("shared"), daemons.whole_hive()
    storage = {
        "hive.metastore.warehouse.dir": folder / "managed",
        "hive.metastore.warehouse.external.dir": folder / "warehouse",
    }
    changes = storage | {
        "hive.metastore.uris": METASTORE,
        "hive.server2.authentication": "LDAP",
        "hive.server2.authentication.ldap.url": "ldap://127.0.0.1:3389",
        "hive.server2.authentication.ldap.userDNPattern": "cn=%s,o=example",
        "hive.server2.support.dynamic.service.discovery": True,
        "hive.zookeeper.quorum": "127.0.0.1:2181",
    }
    with ExitStack() as stack:
        stack.enter_context(directory(folder / "directory"))
        zookeeper = ["-Dzookeeper.admin.enableServer=false"]
        zookeeper += ["org.apache.zookeeper.server.ZooKeeperServerMain", "2181", "data"]
        stack.enter_context(daemon(folder / "zookeeper", daemons.jars("hadoop"), zookeeper, 2181))
        refusal = install.compiled_archive([Path(__file__).with_name("NoRenames.java")], path)
        conf = daemons.configure_hive(
            folder / "metastore", storage | {"hive.metastore.pre.event.listeners": "NoRenames"}
        )
        main = ["org.apache.hadoop.hive.metastore.HiveMetaStore"]
        stack.enter_context(daemon(folder / "metastore/in/cwd", [conf, refusal, *path], main, 9083))
        yield {
            port: stack.enter_context(
                daemons.hive(folder / f"hive-{port}", port, changes, path, zone="Asia/Tokyo")
            )
            for port in PORTS
        }


@pytest.fixture(scope="module")
def box(servers, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    hosts = [f"127.0.0.1:{port}" for port in PORTS]
    return site_for(
        folder, host=hosts, auth="ldap", user="analyst", storage=str(folder / "storage")
    )


def test_the_directory_checks_the_password(box):
    box.cli("doctor")
    guess = {"DBT_ENV_SECRET_HIVE_PASSWORD": "guess"}
    assert "FAIL  connection" in box.cli("doctor", code=1, env=guess).stdout


def test_the_second_server_finishes_what_the_first_began(box, servers, shop):
    logs, expected = shop
    paths = [box.write(f"{number}.log", log) for number, log in enumerate(logs)]
    has_begun = box.has_begun("int_activity")
    with box.command("run", *paths) as run:
        wait_for(has_begun, run)
        servers[PORTS[0]].kill()
        _, errors = run.communicate(timeout=1200)
    assert run.returncode == 1 and "Traceback" not in errors
    box.build()
    box.tables().assert_same(expected, ORIGIN)


def test_zookeeper_names_a_server_and_tables_are_swapped_without_renaming(box, shop):
    hive = {name: value for name, value in box.settings["hive"].items() if name != "host"}
    box.configure(hive=hive | {"zookeeper": "127.0.0.1:2182, 127.0.0.1"})
    assert f":{PORTS[1]}, ldap" in box.cli("doctor").stdout
    renaming = "alter table hivetrail.costs rename to hivetrail.expenses"
    assert "rename is not supported" in box.cli("beeline", "-e", renaming, code=1).stderr

    names = ["pageviews", "visitors", "mart_traffic_daily"]
    box.cli("dbt", "run", "--full-refresh", "--select", *names)
    assert "pageviews__next_" in (box.site.work / "project/logs/dbt.log").read_text()
    box.built_so_far(names).assert_same(Tables((name, shop[1][name]) for name in names))


def assert_reads(read, expected):
    """`read` gives a table's rows as JSON has them."""

    def value(text, kind):
        if isinstance(text, str) and kind != "string":
            return plain(datetime.fromisoformat(text) if kind == "timestamp" else Decimal(text))
        return plain(text)

    for name in DOCUMENTED:
        kinds = project.columns_of(name)
        rows = [{c: value(v, kinds.get(c, "string")) for c, v in row.items()} for row in read(name)]
        Tables({name: expected[name]}).assert_same(Tables({name: rows}), ORIGIN)


def test_trino_reads_every_table(box, shop, tmp_path):
    home = Path(daemons.installed("trino", "trino-server")).parents[1] / "opt/trino-server"
    for name, target in (("plugin/hive", home / "plugin/hive"), ("etc/catalog", None)):
        (tmp_path / "trino" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "trino" / name).symlink_to(target or tmp_path)
    (tmp_path / "hive.properties").write_text(
        f"connector.name=hive\nhive.metastore.uri={METASTORE}\nhive.parquet.time-zone=UTC\n"
    )
    (tmp_path / "config").write_text(
        "node.environment=test\ndiscovery.uri=http://127.0.0.1:8080\nnode.internal-address=127.0.0.1\n"
    )

    def read(table):
        answer = requests.post(
            "http://127.0.0.1:8080/v1/statement",
            data=f"select * from hive.hivetrail.{table}",
            headers={"X-Trino-User": "analyst"},
        ).json()
        while True:
            assert "error" not in answer, answer["error"]["message"]
            for row in answer.get("data", []):
                yield {column["name"]: cell for column, cell in zip(answer["columns"], row)}
            if "nextUri" not in answer:
                return
            answer = requests.get(answer["nextUri"]).json()

    def has_a_worker():
        """It announces itself to itself a moment after it has started."""
        try:
            return list(read("bot_signs"))
        except AssertionError as error:
            if "No nodes available" not in str(error):
                raise

    options = ["-Xmx2g", f"-Dconfig={tmp_path}/config", "-Djdk.attach.allowAttachSelf=true"]
    main = [*options, "io.trino.server.TrinoServer"]
    java = daemons.installed("trino", "java")
    with daemon(tmp_path / "trino", [home / "lib/*"], main, 8080, java):
        log = tmp_path / "trino.log"
        daemons.wait_until(lambda: "SERVER STARTED" in log.read_text(), "Trino")
        daemons.wait_until(has_a_worker, "Trino's worker")
        assert_reads(read, shop[1])


SPARK = """
import json, sys
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[1]").config(map=json.loads(sys.argv[1])).enableHiveSupport().getOrCreate()
for name in sys.argv[2:]:
    table = spark.table(f"hivetrail.{name}")
    texts = [f"cast(`{c}` as string) as `{c}`" if t[:4] in ("time", "deci") else f"`{c}`" for c, t in table.dtypes]
    json.dump([row.asDict() for row in table.selectExpr(*texts).collect()], open(name, "w"))
"""


def test_spark_reads_every_table(box, shop, tmp_path):
    settings = {
        "spark.hadoop.hive.metastore.uris": METASTORE,
        "spark.sql.hive.metastore.version": "4.0.1",
        "spark.sql.hive.metastore.jars": "path",
        "spark.sql.hive.metastore.jars.path": ",".join(j.as_uri() for j in daemons.jars("hive4")),
        "spark.sql.session.timeZone": "UTC",
        "spark.ui.enabled": "false",
    }
    command = [daemons.installed("pyspark", "python"), "-c", SPARK, json.dumps(settings)]
    quick = {"JAVA_TOOL_OPTIONS": " ".join(daemons.SMALL), "SPARK_LOCAL_IP": "127.0.0.1"}
    done = subprocess.run(
        [*command, *DOCUMENTED],
        cwd=tmp_path,
        env=os.environ | quick,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-3000:]
    assert_reads(lambda name: json.loads((tmp_path / name).read_text()), shop[1])
