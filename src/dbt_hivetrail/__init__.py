"""A dbt plugin that makes the connections which dbt-hive cannot make, or would make unsafely.

dbt loads every module whose name starts with dbt_. This one acts only on a profile whose auth_type
is the value below, which dbt-hive alone refuses. See profiles.yml.
"""

import sys
from typing import Any

from dbt.plugins.manager import dbtPlugin

AUTH_TYPE = "NEEDS_HIVETRAIL_INSTALLED"


class VerifiedHive(dbtPlugin):
    def initialize(self) -> None:
        adapter = sys.modules.get("dbt.adapters.hive.connections")
        if adapter is None or adapter.HiveConnectionManager.open.__module__ == __name__:
            return
        stock_open = adapter.HiveConnectionManager.open

        def open_verified(connection: Any) -> Any:
            if connection.credentials.auth_type != AUTH_TYPE or connection.state == "open":
                return stock_open(connection)
            from hivetrail.engines.hive.connection import Endpoint
            from hivetrail.engines.hive.transport import open_session

            endpoint = Endpoint.from_environment()
            opened, cursor, _ = open_session(endpoint.cluster, endpoint.password, {})
            connection.handle = adapter.HiveConnectionWrapper(opened)
            connection.handle._cursor, connection.state = cursor, "open"
            return connection

        adapter.HiveConnectionManager.open = staticmethod(open_verified)


plugins = [VerifiedHive]
