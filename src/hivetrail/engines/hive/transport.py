"""Opens the socket under a Hive session.

impyla's own connect() verifies no certificate unless it is given authorities, and refuses them
for HTTP. So its parts are put together here.
"""

import socket
import ssl
from typing import Any

import certifi
from impala import _thrift_api as thrift_api
from impala import hiveserver2
from thrift.protocol.TBinaryProtocol import TBinaryProtocolAccelerated
from thrift.transport.TSocket import TSocket

from hivetrail.settings.cluster import Cluster

CONNECT_SECONDS = 15


class _Connected(TSocket):  # type: ignore[misc]
    def isOpen(self) -> bool:
        """Thrift would peek at the socket, which TLS does not allow."""
        return self.handle is not None


def open_connection(cluster: Cluster, password: str) -> Any:
    authorities = str(cluster.ca_cert or ssl.get_default_verify_paths().cafile or certifi.where())
    line = socket.create_connection((cluster.host, cluster.port), CONNECT_SECONDS)
    if cluster.tls:
        context = ssl.create_default_context(cafile=authorities)
        line = context.wrap_socket(line, server_hostname=cluster.host)
    login = {
        "auth_mechanism": "GSSAPI" if cluster.auth == "kerberos" else "LDAP",
        "kerberos_service_name": cluster.kerberos_service,
        "user": cluster.user,
        "password": None if cluster.auth == "kerberos" else password,
    }
    if cluster.transport == "http":
        line.close()  # it has shown that the host answers; HTTP makes its own connections
        transport = thrift_api.get_http_transport(
            *(cluster.host, cluster.port, cluster.http_path),
            use_ssl=cluster.tls,
            ca_cert=authorities,
            kerberos_host=cluster.host,
            http_cookie_names=["hive.server2.auth"],
            **login,
        )
    else:
        connected = _Connected(cluster.host, cluster.port)
        connected.setHandle(line)
        transport = thrift_api.get_transport(connected, cluster.host, **login)
    transport.open()
    if cluster.transport != "http":
        line.settimeout(None)  # logging in must be quick, but a query may take hours
    client = thrift_api.ThriftClient(TBinaryProtocolAccelerated(transport))
    return hiveserver2.HiveServer2Connection(hiveserver2.HS2Service(client, retries=1))
