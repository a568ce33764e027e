"""Picks the engine by its name."""

from hivetrail.engines.interface import Warehouse
from hivetrail.site.folder import Site


def warehouse_of(site: Site, engine: str) -> Warehouse:
    if engine == "hive":
        from hivetrail.engines.hive.engine import HiveWarehouse

        return HiveWarehouse(site)
    from hivetrail.engines.duckdb.warehouse import DuckDBWarehouse

    return DuckDBWarehouse(site)
