"""Gets this process ready to sign in with Kerberos."""

import importlib.util
import os
from pathlib import Path

from hivetrail.errors import HivetrailError
from hivetrail.settings.cluster import Cluster

CURE = "get a ticket with kinit, or set hive.keytab so that tickets are renewed as they end"


def prepare(cluster: Cluster) -> None:
    if cluster.auth != "kerberos":
        return
    if not all(map(importlib.util.find_spec, ("kerberos", "requests_kerberos"))):
        raise HivetrailError("Kerberos needs hivetrail's `kerberos` extra; install that.")
    if cluster.keytab:
        if not os.access(cluster.keytab, os.R_OK):
            raise HivetrailError(f"The keytab {cluster.keytab} cannot be read; check hive.keytab.")
        # MIT Kerberos then gets a ticket whenever it lacks one, and leaves the user's own alone.
        os.environ["KRB5_CLIENT_KTNAME"] = str(cluster.keytab)
        os.environ["KRB5CCNAME"] = "MEMORY:hivetrail"


def realm() -> str:
    import gssapi

    return str(gssapi.Credentials(usage="initiate").name).rpartition("@")[2]


def copy_tickets(path: Path) -> str:
    """For Java, which reads them only from a file. Returns the name of the copy."""
    import gssapi

    gssapi.Credentials(usage="initiate").store({"ccache": f"FILE:{path}"}, usage="initiate")
    return f"FILE:{path}"
