import os
from contextlib import ExitStack

import daemons
import fsspec
import pytest
from daemons import daemon
from support import FENS_SETTINGS, need, real_log

from hivetrail.engines.hive import install


@pytest.fixture(scope="module", autouse=True)
def isolated():
    if not os.environ.get("HIVETRAIL_TEST_ISOLATED"):
        pytest.skip("these daemons run only inside `make test-cluster`")
    need("java")
    os.environ["DBT_ENV_SECRET_HIVE_PASSWORD"] = "swordfish"


@pytest.fixture(scope="module")
def hadoop(tmp_path_factory):
    """HDFS, YARN, and Hive on Tez on YARN. Yields the file system."""
    folder = tmp_path_factory.mktemp("hadoop")
    classpath = daemons.hadoop_classpath(folder)
    name_node = "org.apache.hadoop.hdfs.server.namenode.NameNode"
    with daemon(folder / "format", classpath, [name_node, "-format", "-force"]) as formatting:
        assert formatting.wait() == 0
    with ExitStack() as stack:
        for name, main, port in (
            ("namenode", name_node, 8020),
            ("datanode", "org.apache.hadoop.hdfs.server.datanode.DataNode", 9864),
            (
                "resourcemanager",
                "org.apache.hadoop.yarn.server.resourcemanager.ResourceManager",
                8031,
            ),
            ("nodemanager", "org.apache.hadoop.yarn.server.nodemanager.NodeManager", 8042),
        ):
            stack.enter_context(daemon(folder / name, classpath, ["-Xmx400m", main], port))
        files, _ = fsspec.url_to_fs(daemons.WEBHDFS, user="root")
        daemons.write_tez_archive(folder / "tez.tar.gz")
        files.put_file(str(folder / "tez.tar.gz"), "/apps/tez.tar.gz")
        password_check = install.server_classpath()[0]
        stack.enter_context(
            daemons.hive(
                folder / "hive",
                10000,
                daemons.HIVE_ON_YARN,
                [password_check, *daemons.jars("hive4")],
            )
        )
        yield files


@pytest.fixture(scope="session")
def fens_halves(new_site):
    """The fens log half grown and whole, and its tables on DuckDB."""
    whole = real_log("fens/access.log").read_bytes()
    box = new_site(**FENS_SETTINGS)
    box.run(box.write("access.log", whole))
    return [whole[: len(whole) // 2], whole], box.tables()
