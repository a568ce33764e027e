"""A segment, or the report's --where, is one boolean expression over the columns of `visits`."""

from functools import cache, lru_cache

import duckdb
from sqlglot import exp

from hivetrail.errors import QueryError, first_line
from hivetrail.hql.syntax import parse, respell
from hivetrail.hql.translate import generate
from hivetrail.project import columns_of

MAX_LENGTH = 10_000
_REFUSED = {
    "a query or table": (exp.Query, exp.Table, exp.Command),
    "an aggregate or window": (exp.AggFunc, exp.Window, exp.Explode),
    "a variable": (exp.Parameter, exp.Placeholder),
    "a name or a star": (exp.Alias, exp.Star),
    "the clock or chance, which would change history": (
        *(exp.CurrentDate, exp.CurrentTimestamp, exp.CurrentUser, exp.Rand, exp.Uuid),
    ),
}


@lru_cache(1000)
def checked_condition(text: str, dimensions: tuple[str, ...]) -> str:
    """The condition, safe to put in a query on either engine. Raises ValueError with the reason."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"a condition may have {MAX_LENGTH:,} characters at most")
    try:
        tree = parse(text)
        columns = columns_of("visits") | dict.fromkeys(dimensions, "string")
        _check_parts(tree, columns)
        _check_type(generate(tree), columns)
    except QueryError as error:
        raise ValueError(str(error)) from None
    return respell(text)


def _check_parts(tree: exp.Expr, columns: dict[str, str]) -> None:
    if not isinstance(tree, exp.Condition):
        raise ValueError("it must be one true-or-false expression, such as device = 'mobile'")
    for what, kinds in _REFUSED.items():
        if tree.find(*kinds):
            raise ValueError(f"a condition cannot hold {what}")
    for column in tree.find_all(exp.Column):
        if column.table or column.name.lower() not in columns:
            raise ValueError(f"visits has no column {column.sql()}, and text goes in quotes")


@cache
def _connection() -> duckdb.DuckDBPyConnection:
    return duckdb.connect(config={"enable_external_access": False})


def _check_type(sql: str, columns: dict[str, str]) -> None:
    samples = {"string": "'2000-01-01'", "timestamp": "'2000-01-01'"}
    visit = ", ".join(
        f'cast({samples.get(kind, "1")} as {kind}) as "{name}"' for name, kind in columns.items()
    )
    with _connection().cursor() as cursor:
        try:
            kind = cursor.execute(f"select {sql} from (select {visit})").description[0][1]
        except duckdb.Error as error:
            raise ValueError(first_line(error)) from None
    if str(kind) != "BOOLEAN":
        raise ValueError("it must be true or false for each visit, such as device = 'mobile'")
