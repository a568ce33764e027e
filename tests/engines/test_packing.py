"""Small days share a file, and replacing some days leaves the others' rows."""

from datetime import date, timedelta

import duckdb
import pytest

from hivetrail.engines.duckdb.packing import files_without
from hivetrail.engines.duckdb.store import Store, Table, together
from hivetrail.engines.duckdb.views import rows_of
from hivetrail.engines.duckdb.writing import Writer


def day(number):
    return str(date(2025, 1, 1) + timedelta(number))


def rows(first, last, build):
    return "values " + ", ".join(f"('{day(n)}', {build})" for n in range(first, last + 1))


@pytest.mark.parametrize("days_per_file", [None, 1, 7])
def test_a_sliding_window_of_builds(tmp_path, days_per_file):
    cursor, store = duckdb.connect(), Store(tmp_path)
    table = Table("main.t", "", [["dt", "string", ""], ["build", "int", ""]], "dt")

    def written(first, last, build, per_file=None):
        query = f"from ({rows(first, last, build)}) as given(dt, build)"
        return Writer(cursor, store, table).write(query, days_per_file=per_file)

    table.files = written(0, 29, 0, days_per_file)
    assert len(table.all_files()) == {None: 1, 1: 30, 7: 6}[days_per_file]
    for last in range(30, 70):
        kept = files_without(cursor, store, table, [[day(last - 2), day(last + 3)]])
        table.files = together(kept, written(last - 2, last, last))
        assert len(table.all_files()) <= 4
    table.files = files_without(cursor, store, table, [[day(5), day(6)], [day(40), day(40)]])

    last_build = {n: 0 if n < 28 else min(n + 2, 69) for n in range(70) if n not in (5, 6, 40)}
    found = cursor.execute(f"from ({rows_of(store, table)}) order by dt").fetchall()
    assert found == [(day(n), build) for n, build in last_build.items()]
