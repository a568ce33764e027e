"""Finds the HiveServer2 instances that have registered themselves in ZooKeeper."""

import logging
import random
import re

from hivetrail.errors import HivetrailError, first_line
from hivetrail.settings.cluster import Address, Cluster

TIMEOUT_SECONDS = 15
DEFAULT_PORT = 2181


def registered_servers(cluster: Cluster) -> list[Address]:
    """In a random order, to share the load as Hive's own driver does."""
    from kazoo.client import KazooClient

    logging.getLogger("kazoo").setLevel(logging.CRITICAL + 1)
    hosts = ",".join(str(Address.parse(text, DEFAULT_PORT)) for text in cluster.zookeeper)
    client, folder = KazooClient(hosts, read_only=True), f"/{cluster.zookeeper_namespace}"
    try:
        client.start(TIMEOUT_SECONDS)
        names = client.get_children(folder) if client.exists(folder) else []
    except Exception as error:  # its time-out is not one of its own errors
        raise HivetrailError(
            f"ZooKeeper at {hosts} cannot be read ({first_line(error)}); check hive.zookeeper."
        ) from None
    finally:
        client.stop()
        client.close()
    # A name is like serverUri=host:10000;version=4.0.1;sequence=0000000001.
    found = re.findall(r"serverUri=([^;]+)", " ".join(names))
    if not found:
        raise HivetrailError(
            f"No HiveServer2 is registered under {folder} in ZooKeeper; check that one is "
            "running, and hive.zookeeper_namespace."
        )
    return [Address.parse(text, cluster.port) for text in random.sample(found, len(found))]
