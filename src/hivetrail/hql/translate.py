"""HiveQL to DuckDB's SQL."""

from sqlglot import exp
from sqlglot.errors import ErrorLevel, UnsupportedError

from hivetrail.errors import first_line
from hivetrail.hql.repairs import RULES, refuse
from hivetrail.hql.syntax import parse


def translate(hql: str) -> str:
    return generate(parse(hql))


def generate(tree: exp.Expr) -> str:
    # Children come before their parents, so no rule sees what another has written.
    for node in reversed(list(tree.walk())):
        if repair := RULES.get(type(node)):
            repaired = repair(node)
            if repaired is not node:
                tree = repaired if node is tree else tree
                node.replace(repaired)
    try:
        return tree.sql("duckdb", copy=False, comments=False, unsupported_level=ErrorLevel.RAISE)
    except UnsupportedError as error:
        refuse("This query", first_line(error))


def name_columns(query: exp.Expr) -> None:
    """Gives computed columns the names that Hive would."""
    while isinstance(query, exp.SetOperation | exp.Subquery):
        query = query.this
    for position, column in enumerate(list(query.expressions)):
        if not isinstance(column, exp.Alias | exp.Column | exp.Star):
            column.replace(exp.alias_(column, f"_c{position}"))
