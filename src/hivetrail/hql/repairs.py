"""Where sqlglot's translation alone would give other results than Hive.

Each rule takes a node of Hive's syntax tree and returns the node to use, or refuses it by name.
tests/warehouse/test_dialect.py holds both engines to the same answers.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, NoReturn

import sqlglot
from sqlglot import exp

from hivetrail.errors import QueryError

Rule = Callable[[Any], exp.Expr]
RULES: dict[type, Rule] = {}

_INTEGERS = ("tinyint", "smallint", "int", "bigint")
_IN_DUCKDB_ONLY = "Hive does not have it"


def refuse(construct: str, why: str) -> NoReturn:
    raise QueryError(f"{construct} is not supported on DuckDB: {why}.")


def rule(*kinds: type) -> Callable[[Rule], Rule]:
    def register(function: Rule) -> Rule:
        RULES.update(dict.fromkeys(kinds, function))
        return function

    return register


@cache
def _template(sql: str) -> exp.Expr:
    return sqlglot.parse_one(sql, dialect="duckdb")


def duckdb(sql: str, **parts: exp.Expr) -> exp.Expr:
    """DuckDB's own SQL, with a node in place of each $name."""

    def fill(node: exp.Expr) -> exp.Expr:
        return exp.paren(parts[node.name]) if isinstance(node, exp.Placeholder) else node

    return exp.paren(_template(sql).transform(fill), copy=False)


@rule(exp.Cast, exp.TryCast)
def cut_fractions(node: exp.Cast) -> exp.Expr:
    """Hive drops a fraction where DuckDB rounds it."""
    if not node.to.is_type(*_INTEGERS) or isinstance(node.this, exp.Null | exp.Floor):
        return node
    kind = node.to.sql("duckdb")
    return duckdb(
        f"case when typeof($x) like '%INT%' then try_cast($x as {kind})"
        f" when typeof($x) = 'TIMESTAMP' then try_cast(epoch(try_cast($x as timestamp)) as {kind})"
        f" else try_cast(trunc(try_cast($x as double)) as {kind}) end",
        x=node.this,
    )


@rule(exp.TsOrDsAdd)
def add_days(node: exp.TsOrDsAdd) -> exp.Expr:
    return duckdb("cast($day as date) + cast($n as int)", day=node.this, n=node.expression)


@rule(exp.Hour, exp.Minute, exp.Second, exp.WeekOfYear, exp.Quarter)
def read_clock(node: exp.Func) -> exp.Expr:
    return duckdb(f"{node.key}(try_cast($x as timestamp))", x=node.this)


@rule(exp.DayOfWeek)
def sunday_is_one(node: exp.DayOfWeek) -> exp.Expr:
    return duckdb("dayofweek(try_cast($x as date)) + 1", x=node.this)


@rule(exp.TimestampTrunc, exp.DateTrunc)
def start_of_period(node: exp.Func) -> exp.Expr:
    units = {"MM": "month", "MON": "month", "MONTH": "month", "Q": "quarter", "QUARTER": "quarter"}
    units |= {"YY": "year", "YYYY": "year", "YEAR": "year"}
    unit = units.get(node.text("unit").upper())
    if unit is None:
        refuse("This trunc or date_trunc", "use trunc(day, 'MM'), 'Q' or 'YY'")
    return duckdb(f"strftime(date_trunc('{unit}', cast($x as date)), '%Y-%m-%d')", x=node.this)


@rule(exp.StrToUnix)
def whole_seconds(node: exp.StrToUnix) -> exp.Expr:
    if node.text("format").replace("strict", "") in ("", "%Y-%m-%d %H:%M:%S"):
        return duckdb("epoch_ms(try_cast($x as timestamp)) // 1000", x=node.this)
    return duckdb("cast($x as bigint)", x=node)


@rule(exp.Quantile)
def interpolate(node: exp.Quantile) -> exp.Expr:
    return exp.Anonymous(this="quantile_cont", expressions=[node.this, node.args["quantile"]])


@rule(exp.Greatest, exp.Least)
def null_wins(node: exp.Func) -> exp.Expr:
    values = [node.this, *node.expressions]
    has_null = exp.or_(*(exp.paren(value).is_(exp.null()) for value in values))
    return (
        exp.case()
        .when(has_null, exp.null())
        .else_(exp.Anonymous(this=node.key, expressions=values))
    )


@rule(exp.Substring)
def zero_is_one(node: exp.Substring) -> exp.Expr:
    start = node.args.get("start")
    if start is not None and not (start.is_int and start.to_py() > 0):
        fixed = "case when $n = 0 then 1 when $n < -length($s) then length($s) + 1 else $n end"
        node.set("start", duckdb(fixed, n=start, s=node.this))
    return node


@rule(exp.Like)
def backslash_escapes(node: exp.Like) -> exp.Expr:
    """In Hive a backslash escapes % and _, and is otherwise itself."""
    if isinstance(node.parent, exp.Escape):
        refuse("LIKE with ESCAPE", _IN_DUCKDB_ONLY)
    if node.expression.is_string and "\\" not in node.expression.name:
        return node
    pattern = r"replace(replace(replace($p, '\', '\\'), '\\%', '\%'), '\\_', '\_')"
    negation = "not " if node.args.get("negate") else ""
    return duckdb(f"$x {negation}like {pattern} escape '\\'", x=node.this, p=node.expression)


@rule(exp.ArraySize)
def size_of_null(node: exp.ArraySize) -> exp.Expr:
    return duckdb("coalesce($x, -1)", x=node)


@rule(exp.Bracket)
def constant_index(node: exp.Bracket) -> exp.Expr:
    if not all(isinstance(index, exp.Literal) for index in node.expressions):
        refuse("array[expression]", "only a constant index counts from 0 there")
    return node


@rule(exp.RegexpReplace)
def group_references(node: exp.RegexpReplace) -> exp.Expr:
    replacement = node.args.get("replacement")
    if replacement is None or not replacement.is_string:
        refuse("regexp_replace with a computed replacement", "$1 would be read as text")

    def respell(found: re.Match[str]) -> str:
        return f"\\{found[2]}" if found[2] else found[1].replace("\\", "\\\\")

    node.set("replacement", exp.Literal.string(re.sub(r"\\(.)|\$(\d)", respell, replacement.name)))
    return node


@rule(exp.Round)
def round_as_written(node: exp.Round) -> exp.Expr:
    """Hive rounds the digits that it would print, so 1.005 goes up."""
    return duckdb(
        "coalesce(cast(round(try_cast(cast($x as text) as decimal(38, 18)), $n) as double),"
        " round($x, $n))",
        x=node.this,
        n=node.args.get("decimals") or exp.Literal.number(0),
    )


@rule(exp.Div)
def decimal_quotient(node: exp.Div) -> exp.Expr:
    """Hive gives a decimal quotient max(6, s1 + p2 + 1) places, where DuckDB gives a double."""
    left, right = node.left.unnest(), node.right.unnest()
    if any(isinstance(side, exp.Cast) and side.to.is_type("double") for side in (left, right)):
        return node
    scale = r"coalesce(try_cast(regexp_extract(typeof($a), ',(\d+)', 1) as int), 0)"
    digits = (
        r"coalesce(try_cast(regexp_extract(typeof($b), '\d+') as int),"
        " if(typeof($b) = 'INTEGER', 10, 19))"
    )
    # A constant has only the digits that it needs.
    if left.is_number:
        scale = str(len(left.sql().partition(".")[2].rstrip("0")))
    if right.is_number:
        whole, _, fraction = right.sql().partition(".")
        digits = str(len(whole.lstrip("-0") + fraction.rstrip("0")) or 1)
    return duckdb(
        "case when regexp_matches(typeof($a) || typeof($b), 'DOUBLE|FLOAT|^[^(]*$') then $q"
        f" else round($q, greatest(6, {scale} + {digits} + 1)) end",
        a=left,
        b=right,
        q=node,
    )


@rule(exp.Mod, exp.IntDiv)
def by_zero_is_null(node: exp.Binary) -> exp.Expr:
    if not (node.right.is_number and node.right.to_py()):
        node.set("expression", duckdb("nullif($x, 0)", x=node.right))
    return node


@rule(exp.ApproxQuantile)
def approximate(node: exp.ApproxQuantile) -> exp.Expr:
    refuse("percentile_approx", "each engine approximates in its own way, so use percentile")


@rule(exp.LogicalOr, exp.LogicalAnd, exp.CountIf, exp.ILike, exp.Qualify)
def not_in_hive(node: exp.Expr) -> exp.Expr:
    names = {"logicalor": "bool_or", "logicaland": "bool_and", "countif": "count_if"}
    refuse(names.get(node.key, node.key), _IN_DUCKDB_ONLY)


@rule(exp.IgnoreNulls)
def ignore_nulls(node: exp.IgnoreNulls) -> exp.Expr:
    if isinstance(node.this, exp.Lag | exp.Lead):
        refuse("lag or lead with IGNORE NULLS", _IN_DUCKDB_ONLY)
    return node


@rule(exp.ParseUrl, exp.StrToMap, exp.QueryTransform)
def no_counterpart(node: exp.Expr) -> exp.Expr:
    names = {"parseurl": "parse_url", "strtomap": "str_to_map", "querytransform": "TRANSFORM"}
    refuse(names[node.key], "it has nothing like it, so use --engine hive")


@rule(exp.Group)
def grouping_sets(node: exp.Group) -> exp.Expr:
    """Hive lists the columns and then says how to group them. DuckDB would do both."""
    for key, kind in (("rollup", exp.Rollup), ("cube", exp.Cube)):
        if any(not suffix.expressions for suffix in node.args.get(key) or []):
            return exp.Group(expressions=[kind(expressions=node.expressions)])
    if sets := node.args.get("grouping_sets"):
        return exp.Group(expressions=sets)
    if any(column.is_int for column in node.expressions):
        refuse("GROUP BY a position", "Hive reads it as a constant, so name the column")
    return node


@rule(exp.Select)
def explode_beside_its_row(node: exp.Select) -> exp.Expr:
    """For speed only: DuckDB runs a lateral view of a row's own values as a join on them."""
    views, source = node.args.get("laterals") or [], node.args.get("from_")
    if len(views) != 1 or node.args.get("joins") or not source:
        return node
    view, table = views[0], source.this
    names = view.args["alias"].columns if view.alias else []
    if (
        type(view.this) is not exp.Explode
        or view.args.get("outer")
        or len(names) != 1
        or not table.alias_or_name
        or any(column.is_star for column in node.expressions)
        or any(column.table.lower() == view.alias.lower() for column in node.find_all(exp.Column))
    ):
        return node
    element = exp.Anonymous(this="unnest", expressions=[view.this.this]).as_(names[0])
    rows = exp.select("*", element, copy=False).from_(table.copy(), copy=False)
    table.replace(rows.subquery(table.alias_or_name, copy=False))
    node.set("laterals", None)
    return node


_FUNCTIONS = {
    "pmod": "(($a % nullif($b, 0)) + $b) % nullif($b, 0)",
    "from_utc_timestamp": "timezone($b, timezone('UTC', cast($a as timestamp)))",
    "to_utc_timestamp": "timezone('UTC', timezone($b, cast($a as timestamp)))",
}


@rule(exp.Anonymous)
def known_functions(node: exp.Anonymous) -> exp.Expr:
    """A name that sqlglot does not know could mean anything on DuckDB."""
    name = node.name.lower()
    if name not in _FUNCTIONS or len(node.expressions) != 2:
        refuse(f"The function {name}", "it is not known to give Hive's results")
    return duckdb(_FUNCTIONS[name], a=node.expressions[0], b=node.expressions[1])
