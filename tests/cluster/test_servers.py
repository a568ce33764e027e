"""Other servers: Hive 3, an authorizer or LLAP that forbids TRANSFORM, TLS, HTTP and a gateway."""

import os
import subprocess

import daemons
import pytest
from sites import site_for
from support import BIN, ORIGIN, ROOT, running_nginx

from hivetrail.engines.hive import install

pytestmark = pytest.mark.cluster


def test_hive_3(tmp_path, shop):
    java_8 = daemons.installed("java8", "java")
    changes = {
        "hive.server2.authentication": "NONE",
        "hive.query.reexecution.strategies": "overlay,reoptimize",
        "hive.metastore.event.db.notification.api.auth": False,
        "hive.jar.path": None,
        "hive.cbo.fallback.strategy": None,
        # Local Tez 0.9 cannot pre-empt, so its one task may wait for ever for another.
        "hive.execution.engine": "mr",
        "hive.server2.tez.initialize.default.sessions": False,
        "hive.auto.convert.join": False,
        "hive.exec.counters.pull.interval": 20,
        "mapreduce.task.io.sort.mb": 8,
    }
    logs, expected = shop
    with daemons.hive(tmp_path / "hive", 10003, changes, daemons.jars("hive3"), java_8):
        box = site_for(tmp_path, port=10003, storage=str(tmp_path / "storage"))
        assert "Hive 3.1.3" in box.cli("doctor").stdout
        box.build(box.write("0.log", logs[0]))
        box.cli("run", box.write("1.log", logs[1]))
        box.tables().assert_same(expected, ORIGIN)
        box.cli("dbt", "test", "--select", "visits", "--exclude-resource-type", "unit_test")


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    """A certificate for localhost, and the server's settings to use it."""
    folder = tmp_path_factory.mktemp("tls")
    daemons.keys(folder)
    settings = {
        "use.SSL": True,
        "keystore.path": folder / "keys.jks",
        "keystore.password": "changeit",
    }
    return str(folder / "ca.pem"), {
        f"hive.server2.{name}": value for name, value in settings.items()
    }


def assert_only_verified_tls(folder, authority, **hive):
    hive |= {"auth": "ldap", "tls": True}
    assert "set hive.ca_cert" in site_for(folder, **hive).cli("doctor", code=1).stdout
    other_name = site_for(folder, **hive, ca_cert=authority, host="127.0.0.1")
    assert "FAIL  connection" in other_name.cli("doctor", code=1).stdout
    box = site_for(folder, **hive, ca_cert=authority)
    assert (
        "FAIL  connection"
        in box.cli("doctor", code=1, env={"DBT_ENV_SECRET_HIVE_PASSWORD": "guess"}).stdout
    )

    variables = {f"HIVETRAIL_HIVE_{name.upper()}": str(value) for name, value in hive.items()} | {
        "HIVETRAIL_HIVE_HOST": "localhost"
    }
    seed = [
        BIN / "dbt",
        "seed",
        "--select",
        "costs",
        "--target-path",
        folder / "target",
        "--log-path",
        folder,
    ]
    for extra, works in (({}, False), ({"HIVETRAIL_HIVE_CA_CERT": authority}, True)):
        environment = os.environ | variables | extra | {"HIVETRAIL_HIVE_SCHEMA": "plain"}
        done = subprocess.run(seed, cwd=ROOT, env=environment, capture_output=True, text=True)
        assert (done.returncode == 0) == works, done.stdout
        assert "swordfish" not in done.stdout + (folder / "dbt.log").read_text()
    assert "42" in box.cli("doctor").stdout + box.cli("beeline", "-e", "select 6 * 7").stdout
    return box


def test_an_authorizer_that_forbids_transform(tmp_path, shop, tls):
    authority, secured = tls
    package = "org.apache.hadoop.hive.ql.security"
    changes = secured | {
        "hive.security.authorization.enabled": True,
        "hive.security.authorization.manager": f"{package}.authorization.plugin.sqlstd.SQLStdHiveAuthorizerFactory",
        "hive.security.authenticator.manager": f"{package}.SessionStateUserAuthenticator",
    }
    (first, second), expected = shop
    with daemons.hive(tmp_path / "hive", 10004, changes, install.server_classpath()):
        (tmp_path / "in-place").mkdir()
        hive = {
            "port": 10004,
            "storage": str(tmp_path / "storage"),
            "logs": str(tmp_path / "in-place"),
        }
        box = assert_only_verified_tls(tmp_path, authority, **hive)
        assert "TRANSFORM: forbidden by the server's authorizer" in box.cli("doctor").stdout
        assert "parsed here" in box.build(box.write("first.log", first)).stderr
        (tmp_path / "in-place/second.log").write_text(second)
        box.cli("run")
        box.tables().assert_same(expected, ORIGIN)


def test_http(tmp_path, tls):
    authority, secured = tls
    changes = secured | {
        "hive.server2.transport.mode": "http",
        "hive.server2.thrift.http.port": 10005,
    }
    classpath = [install.server_classpath()[0], *daemons.jars("hive4")]
    with daemons.hive(tmp_path / "hive", 10005, changes | {"hive.jar.path": None}, classpath):
        assert_only_verified_tls(tmp_path, authority, port=10005, transport="http")

        # As Knox does, this gateway starts a session at each request that lacks its cookie.
        gateway = (
            'add_header Set-Cookie "JSESSIONID=1; Path=/gateway";'
            "location /gateway/hive { proxy_pass https://127.0.0.1:10005/cliservice; }"
        )
        logging = f"log_format session $cookie_JSESSIONID; access_log {tmp_path}/sessions session;"
        with running_nginx(tmp_path / "nginx", logging, gateway) as (_, port):
            hive = {"host": "127.0.0.1", "port": port, "auth": "ldap", "transport": "http"}
            box = site_for(tmp_path / "behind", **hive, http_path="gateway/hive", schema="behind")
            box.cli("doctor")
            requests = (tmp_path / "sessions").read_text().split()
            assert len(requests) > 10 and requests.count("-") == 1
            box.cli("dbt", "seed", "--select", "costs")
            requests = (tmp_path / "sessions").read_text().split()
            assert requests.count("-") * 8 < len(requests)


def test_doctor_tells_when_only_llap_forbids_transform(tmp_path):
    changes = {
        "hive.execution.mode": "llap",
        "hive.llap.execution.mode": "only",
        "hive.server2.tez.initialize.default.sessions": False,
    }
    with daemons.hive(tmp_path / "hive", 10006, changes, daemons.whole_hive()):
        report = site_for(tmp_path, port=10006, auth="ldap").cli("doctor").stdout
        assert "TRANSFORM: forbidden by LLAP alone" in report
        insisting = site_for(tmp_path, port=10006, auth="ldap", transform=True)
        assert "FAIL  TRANSFORM" in insisting.cli("doctor", code=1).stdout
        plan = "explain select transform(1) using 'cat' as one"
        assert "llap" in insisting.cli("beeline", "-e", plan, code=1).stderr.lower()
