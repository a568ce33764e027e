"""Real daemons, run from their jars, and HiveServer2 among them."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from support import need

from hivetrail.downloads import fetch, read_pins
from hivetrail.engines.hive import install, java
from hivetrail.files import cache_folder

PASSWORD = "swordfish"
SMALL = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]
# The workers' PATH has the system's Python, and none of hivetrail's environment.
WORKER_PATH = "/usr/bin:/bin"

# As a cluster comes: the settings that models must set for themselves are left at Hive's defaults.
STOCK = dict.fromkeys(
    (
        *("hive.compute.query.using.stats", "hive.vectorized.execution.ptf.enabled"),
        *("hive.auto.convert.anti.join", "hive.optimize.cte.materialize.threshold"),
        *("hive.resultset.use.unique.column.names", "tez.counters.max"),
        *("hive.merge.tezfiles", "hive.parquet.write.int64.timestamp"),
    )
) | {"hive.cbo.fallback.strategy": "NEVER"}  # as from Hive 4.2 on


def jars(name):
    return fetch(read_pins(Path(__file__).parent / "jars" / f"{name}.txt"), name)


def wait_until(condition, what, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)


def listens(port, host="127.0.0.1"):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


@contextmanager
def running(folder, command, port=None, host="127.0.0.1", **variables):
    """A program that runs in `folder`, with its log beside it."""
    folder.mkdir(parents=True, exist_ok=True)
    environment = {"PATH": WORKER_PATH, "LANG": "C.UTF-8"} | variables
    log_file = folder.with_suffix(".log")
    with (
        log_file.open("ab") as log,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log) as process,
    ):
        try:
            if port:
                wait_until(lambda: listens(port, host) or process.poll() is not None, folder.name)
                assert process.poll() is None, log_file.read_text()[-4000:]
            yield process
        finally:
            process.kill()


def daemon(folder, classpath, arguments, port=None, runtime=None, host="127.0.0.1"):
    """The same for a JVM."""
    options = ["-Duser.timezone=UTC", "-Dfile.encoding=UTF-8"] if runtime else [*java.OPTIONS]
    if kerberos := os.environ.get("KRB5_CONFIG"):
        options.append(f"-Djava.security.krb5.conf={kerberos}")
    runtime = Path(runtime or java.find_java()).resolve()
    command = [runtime, *options, *SMALL, "-cp", os.pathsep.join(map(str, classpath)), *arguments]
    return running(folder, command, port, host, JAVA_HOME=str(runtime.parents[1]))


def configure_hive(folder, changes):
    """Like a site's own server, with some settings changed or, by None, removed."""
    properties = install.default_configuration(folder) | STOCK | changes
    install.write_configuration(
        folder / "conf", {k: v for k, v in properties.items() if v is not None}
    )
    return folder / "conf"


def hive(folder, port, changes, classpath, runtime=None, zone="UTC"):
    conf = configure_hive(folder, {"hive.server2.thrift.port": port} | changes)
    if not runtime and "fs.defaultFS" not in changes:
        install.write_xml(conf / "core-site.xml", install.FILE_SYSTEMS)
    (folder / "password").write_text(PASSWORD)
    arguments = [
        *("-Xmx2g", "-XX:MetaspaceSize=300m", f"-Duser.timezone={zone}"),
        f"-Dhivetrail.password.file={folder / 'password'}",
        f"-Djava.io.tmpdir={folder / 'scratch'}",
        "org.apache.hive.service.server.HiveServer2",
    ]
    return daemon(folder / "scratch/cwd", [conf, *classpath], arguments, port, runtime)


def whole_hive():
    """A site's classpath, and the jars that it leaves out."""
    return list(dict.fromkeys([*install.server_classpath(), *jars("hive4")[1:]]))


def keys(folder):
    """Makes keys.jks and ca.pem there, for the host localhost."""
    keytool = [Path(java.find_java()).resolve().with_name("keytool"), "-alias", "hive"]
    keytool += ["-keystore", folder / "keys.jks", "-storetype", "JKS", "-storepass", "changeit"]
    made = ["-genkeypair", "-keyalg", "RSA", "-keypass", "changeit", "-dname", "CN=localhost"]
    exported = ["-exportcert", "-rfc", "-file", folder / "ca.pem"]
    for command in ([*made, "-ext", "san=dns:localhost"], exported):
        subprocess.run([*keytool, *command], check=True, capture_output=True)


def installed(name, program):
    """A program that install.sh has put in the cache."""
    return need(str(cache_folder() / name / "bin" / program))


if __name__ == "__main__":
    from hivetrail.dashboard import writing

    install.server_classpath()
    fetch(read_pins(install.RESOURCES / "beeline-jars.txt"), "Beeline")
    writing.chart_library()
    for name in ("hadoop", "flume", "hive3", "hive4"):
        jars(name)
