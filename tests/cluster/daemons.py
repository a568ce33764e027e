"""Real HDFS, YARN, HiveServer2 and Flume, run from their jars."""

import os
import re
import socket
import subprocess
import tarfile
import time
from contextlib import contextmanager
from pathlib import Path

from hivetrail.downloads import fetch, read_pins
from hivetrail.engines.hive import install, java

HDFS = "hdfs://127.0.0.1:8020"
WEBHDFS = "webhdfs://127.0.0.1:9870"
SMALL = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]
OPENS = " ".join(option for option in java.OPTIONS if "opens" in option)
# The workers' PATH has the system's Python, and none of hivetrail's environment.
WORKER_PATH = "/usr/bin:/bin"

HADOOP = {
    "fs.defaultFS": HDFS,
    "dfs.replication": 1,
    "dfs.namenode.http-address": "127.0.0.1:9870",
    "dfs.datanode.hostname": "localhost",
    "dfs.namenode.safemode.extension": 0,
    "dfs.permissions.enabled": False,
    "yarn.resourcemanager.hostname": "127.0.0.1",
    "yarn.nodemanager.hostname": "127.0.0.1",
    "yarn.nodemanager.aux-services": "mapreduce_shuffle",
    "yarn.nodemanager.aux-services.mapreduce_shuffle.class": "org.apache.hadoop.mapred.ShuffleHandler",
    "yarn.nodemanager.resource.memory-mb": 2560,
    "yarn.scheduler.minimum-allocation-mb": 256,
    "yarn.nodemanager.vmem-check-enabled": False,
    "yarn.nodemanager.pmem-check-enabled": False,
    "yarn.nodemanager.disk-health-checker.enable": False,
    "yarn.nodemanager.env-whitelist": "JAVA_HOME,PATH,LANG",
    "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms": 200,
    "yarn.scheduler.capacity.root.queues": "default",
    "yarn.scheduler.capacity.root.default.capacity": 100,
    "yarn.scheduler.capacity.maximum-am-resource-percent": 0.6,
}
HIVE_ON_YARN = {
    **HADOOP,
    "hive.metastore.warehouse.dir": "/hive/managed",
    "hive.metastore.warehouse.external.dir": "/hive/warehouse",
    "hive.exec.scratchdir": "/hive/scratch",
    "hive.user.install.directory": "/user",
    "mapreduce.framework.name": "yarn",
    "tez.local.mode": False,
    "tez.local.mode.without.network": False,
    "tez.runtime.optimize.local.fetch": False,
    "tez.lib.uris": f"{HDFS}/apps/tez.tar.gz",
    "tez.am.resource.memory.mb": 512,
    "hive.tez.container.size": 1024,
    "tez.am.launch.cmd-opts": f"{' '.join(SMALL)} {OPENS}",
    "hive.tez.java.opts": f"-Xmx800m {' '.join(SMALL)} -Duser.timezone=UTC {OPENS}",
    "tez.task.launch.cmd-opts": "-XX:+UseSerialGC",
    "tez.am.tez-ui.webservice.enable": False,
    "tez.am.session.min.held-containers": 2,
    "hive.jar.path": None,
}
# As a cluster comes: the settings that models must set for themselves are left at Hive's defaults.
STOCK = dict.fromkeys(
    (
        *("hive.compute.query.using.stats", "hive.vectorized.execution.ptf.enabled"),
        *("hive.auto.convert.anti.join", "hive.optimize.cte.materialize.threshold"),
        *("hive.resultset.use.unique.column.names", "tez.counters.max"),
    )
)


def jars(name):
    return fetch(read_pins(Path(__file__).parent / "jars" / f"{name}.txt"), name)


def wait_until(condition, what, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def daemon(folder, classpath, arguments, port=None, runtime=None):
    """A JVM that runs in `folder`, with its log beside it."""
    folder.mkdir(parents=True, exist_ok=True)
    options = ["-Duser.timezone=UTC", "-Dfile.encoding=UTF-8"] if runtime else java.OPTIONS
    runtime = Path(runtime or java.find_java()).resolve()
    command = [runtime, *options, *SMALL, "-cp", os.pathsep.join(map(str, classpath)), *arguments]
    environment = {"PATH": WORKER_PATH, "LANG": "C.UTF-8", "JAVA_HOME": str(runtime.parents[1])}
    log_file = folder.with_suffix(".log")
    with (
        log_file.open("ab") as log,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log) as process,
    ):
        try:
            if port:
                wait_until(lambda: listens(port) or process.poll() is not None, folder.name)
                assert process.poll() is None, log_file.read_text()[-4000:]
            yield process
        finally:
            process.kill()


def hadoop_classpath(folder):
    conf = folder / "conf"
    for name in ("hdfs", "datanode", "static"):
        (conf / "webapps" / name).mkdir(parents=True)
    properties = HADOOP | {
        "hadoop.tmp.dir": folder / "data",
        "yarn.nodemanager.log-dirs": folder / "containers",
    }
    for name in ("core-site", "hdfs-site", "yarn-site", "capacity-scheduler"):
        install.write_xml(conf / f"{name}.xml", properties)
    return [conf, *jars("hadoop")]


def write_tez_archive(path):
    left_out = re.compile(
        r"/(hive|atlas|derby|arrow|calcite|datanucleus|groovy|grpc|springframework|logging/log4j)/"
    )
    logging = [jar for jar in jars("hadoop") if "slf4j-reload4j" in jar.name]
    with tarfile.open(path, "w:gz", compresslevel=0) as archive:
        for jar in (*(jar for jar in jars("hive4") if not left_out.search(str(jar))), *logging):
            archive.add(jar, f"lib/{jar.name}")


@contextmanager
def hive(folder, port, changes, classpath, runtime=None, password="swordfish"):
    """A HiveServer2 like a site's own, with some settings changed or, by None, removed."""
    properties = (
        install.default_configuration(folder) | STOCK | {"hive.server2.thrift.port": port} | changes
    )
    install.write_configuration(
        folder / "conf", {k: v for k, v in properties.items() if v is not None}
    )
    (folder / "password").write_text(password)
    arguments = [
        "-Xmx2g",
        f"-Dhivetrail.password.file={folder / 'password'}",
        f"-Djava.io.tmpdir={folder / 'scratch'}",
    ]
    arguments.append("org.apache.hive.service.server.HiveServer2")
    with daemon(folder / "scratch/cwd", [folder / "conf", *classpath], arguments, port, runtime):
        yield


if __name__ == "__main__":
    from hivetrail.dashboard import writing

    install.server_classpath()
    fetch(read_pins(install.RESOURCES / "beeline-jars.txt"), "Beeline")
    writing.chart_library()
    for name in ("hadoop", "flume", "hive3", "hive4"):
        jars(name)
