"""Constructs on which the engines are known to differ give Hive's answer on both, or are refused."""

import pytest

from hivetrail.errors import QueryError
from hivetrail.hql.syntax import with_schemas

ROW = """(
    select 7 as n, cast(null as int) as nothing, cast(1.005 as double) as half, 'abcdef' as word,
        '2025-03-12' as dt, cast('2025-03-12 10:20:30' as timestamp) as moment, 0 as zero
) as one"""
ANSWERS = {
    "cast(n / 2 as int)": 3,
    "cast(-n / 2 as bigint)": -3,
    "cast('1.9' as int)": 1,
    "cast(word as int)": None,
    "cast(9007199254740993 + zero as bigint)": 9007199254740993,
    "n / zero": None,
    "n % zero": None,
    "n div 2": 3,
    "pmod(-n, 3)": 2,
    "n / 60.0": 0.116667,
    "1.0 / 3": 0.333333,
    "round(100.0 * n / 9, 1)": 77.8,
    "round(half, 2)": 1.01,
    "greatest(n, nothing)": None,
    "least(n, 3)": 3,
    "date_add(dt, 20)": "2025-04-01",
    "date_sub(dt, n)": "2025-03-05",
    "datediff(dt, '2025-01-01')": 70,
    "trunc(dt, 'MM')": "2025-03-01",
    "to_date(moment)": "2025-03-12",
    "dayofweek(dt)": 4,
    "weekofyear(dt)": 11,
    "year(dt) + month(dt) + day(dt)": 2040,
    "hour('2025-03-12 10:20:30')": 10,
    "date_format(moment, 'yyyy/MM/dd HH:mm')": "2025/03/12 10:20",
    "unix_timestamp(moment)": 1741774830,
    "from_unixtime(1741774830)": "2025-03-12 10:20:30",
    "from_utc_timestamp(moment, 'Asia/Shanghai')": "2025-03-12 18:20:30",
    "to_utc_timestamp(moment, 'Asia/Shanghai')": "2025-03-12 02:20:30",
    "moment >= '2025-03-12'": True,
    "substr(word, 0, 2)": "ab",
    "substr(word, -2)": "ef",
    "substr(word, -9)": "",
    "concat(word, cast(nothing as string))": None,
    "concat_ws('-', word, cast(nothing as string), 'x')": "abcdef-x",
    "regexp_replace(word, '(b)(c)', '$2$1')": "acbdef",
    "regexp_replace('a.b.c', '\\\\.', '')": "abc",
    "regexp_extract(word, 'b(.)')": "c",
    "split('a,b', ',')[1]": "b",
    "split(word, 'c')": '["ab","def"]',
    "size(split(cast(nothing as string), ','))": -1,
    "'\\u8336\\073'": "茶;",
    "'50%' like '50\\%' and 'a_' not like 'a\\%'": True,
    "instr(word, 'cd')": 3,
    "length('茶')": 1,
}
NUMBERS = (
    "(select 1 as n, 'a' as k union all select 4, 'b' union all select cast(null as int), 'b') as t"
)
QUERIES = {
    f"select n from {NUMBERS} order by n": [(1,), (4,), (None,)],
    f"select n from {NUMBERS} order by n desc": [(None,), (4,), (1,)],
    f"select percentile(n, 0.5) from {NUMBERS}": [(2.5,)],
    f"select k, sum(n) as s from {NUMBERS} group by k with rollup order by s": [
        ("a", 1),
        ("b", 4),
        (None, 5),
    ],
    f"select k, sum(n) as s from {NUMBERS} group by k grouping sets (k, ()) order by s": [
        ("a", 1),
        ("b", 4),
        (None, 5),
    ],
}
REFUSED = {
    "percentile_approx": "select percentile_approx(pv, 0.5) from mart_traffic_daily",
    "array\\[expression\\]": "select split(page, '/')[step] from pageviews",
    "parse_url": "select parse_url(referrer, 'HOST') from visits",
    "bool_or": "select bool_or(is_new) from visits",
    "GROUP BY a position": "select dt, count(*) from visits group by 1",
    "read_text": "select * from read_text('pyproject.toml')",
    "Only a query": "drop table visits",
    "one statement": "select 1; select 2",
}


def test_expressions(site):
    [row] = site.query(f"select {', '.join(ANSWERS)} from {ROW}")
    assert dict(zip(ANSWERS, row, strict=True)) == ANSWERS


@pytest.mark.parametrize("query", QUERIES)
def test_queries(site, query):
    assert site.query(query) == QUERIES[query]


@pytest.mark.parametrize("name", REFUSED)
def test_refusals_name_the_construct(scenario_site, name):
    with pytest.raises(QueryError, match=name):
        scenario_site("duckdb").query(REFUSED[name])


def test_json_is_the_same_on_both_engines(site):
    query = "select started_at, IS_BOUNCE, campaign, revenue, pageviews / 2 as half, 1 + 1 from visits where ip = '10.1.0.2'"
    assert site.cli("sql", "--format", "json", query).stdout == (
        '[{"started_at": "2025-01-13 10:00:00", "is_bounce": false, "campaign": null, "revenue": 0, "half": 1, "_c5": 2}]\n'
    )


def test_only_internal_tables_get_their_schema():
    schemas = {"visits": "web", "load_files": "web_internal"}
    hql = "with visits as (select 'from load_files' from LOAD_FILES) select * from visits join a.load_files"
    assert with_schemas(hql, schemas) == hql.replace("LOAD_", "web_internal.LOAD_")
