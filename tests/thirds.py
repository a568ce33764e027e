"""Divides the slow tests into three parts that take about as long, for CI."""

# By module, since the tests of one may share a warehouse.
THIRDS = (
    "test_yarn test_expiry test_erasing test_faults test_known_results test_readme_recipe"
    " test_alerts test_snippet",
    "test_servers test_skew test_schedulers test_habits test_package test_one_more_day test_signed_in"
    " test_orders_in_history test_mishaps test_following test_asset_logging test_cli",
    "test_shared_metastore test_kerberos test_histories test_plans test_data_out test_serve test_install"
    " test_sharing test_report test_suggestions",
)


def third_of(item):
    for number, names in enumerate(THIRDS):
        if item.path.stem in names.split():
            return number
    raise LookupError(f"Add {item.path.stem} to one of the thirds in tests/thirds.py.")
