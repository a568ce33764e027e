"""Reads and writes HiveQL as Hive does."""

import re
from typing import Any

from sqlglot import exp
from sqlglot.dialects.hive import Hive
from sqlglot.errors import ParseError, SqlglotError
from sqlglot.tokenizer_core import TokenType

from hivetrail.errors import QueryError, first_line

_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|[01][0-7]{2}|.)", re.DOTALL)
# \% and \_ keep their backslash, for LIKE.
_ESCAPED = {
    "0": "\0",
    "b": "\b",
    "n": "\n",
    "r": "\r",
    "t": "\t",
    "Z": "\x1a",
    "%": "\\%",
    "_": "\\_",
}
_PUNCTUATION = re.compile(r"[^\w ./:?=&,@+()\[\]^|\x80-\U0010ffff-]")
INTERNAL_NAME = re.compile(r"(?i)\b(int|load)_")
_BEFORE_A_TABLE = ("from", "join", "describe", "formatted")


class Hive4(Hive):
    NULL_ORDERING = "nulls_are_large"


def literal(text: str) -> str:
    """A string that is safe from dbt-hive and from Hive's substitution, as macros/literals.sql."""
    return "'" + _PUNCTUATION.sub(lambda found: f"\\u{ord(found[0]):04X}", text) + "'"


def _unescape(found: re.Match[str]) -> str:
    code = found[1]
    if len(code) > 1:
        return chr(int(code[1:], 16) if code[0] == "u" else int(code, 8))
    return _ESCAPED.get(code, code)


def _tokens(hql: str) -> list[Any]:
    tokens = Hive4().tokenize(hql)
    for token in tokens:
        if token.token_type == TokenType.STRING:  # sqlglot knows only some of Hive's escapes
            text = _ESCAPE.sub(_unescape, hql[token.start + 1 : token.end])
            token.text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return tokens


def parse(hql: str) -> exp.Expr:
    try:
        found = Hive4().parser().parse(_tokens(hql), hql)
    except ParseError as error:
        where = error.errors[0] if error.errors else {}
        problem = re.sub(
            r" but got <Token.*| for <class.*", "", where.get("description") or str(error)
        )
        raise QueryError(f"This is not HiveQL: {problem}, at {where.get('highlight')!r}.") from None
    except (SqlglotError, RecursionError) as error:
        raise QueryError(f"This is not HiveQL: {first_line(error)}.") from None
    statements = [s for s in found if s is not None and not isinstance(s, exp.Semicolon)]
    if len(statements) != 1:
        raise QueryError(f"Give one statement, not {len(statements)}.")
    return statements[0]


def respell(hql: str) -> str:
    """The same statement without comments or a final semicolon, and with safe strings."""
    parts, position = [], 0
    for token in _tokens(hql):
        if token.token_type == TokenType.SEMICOLON:
            break
        text = hql[token.start : token.end + 1]
        parts.append(" " if token.start > position else "")
        parts.append(literal(token.text) if token.token_type == TokenType.STRING else text)
        position = token.end + 1
    return "".join(parts).strip()


def with_schemas(hql: str, schemas: dict[str, str]) -> str:
    """Puts its schema before each internal table that the statement names without one."""
    try:
        tokens = Hive4().tokenize(hql)
    except SqlglotError:  # Hive will say what is wrong
        return hql
    words = [token.text.lower() for token in tokens] + [""]
    for at in reversed(range(1, len(tokens))):
        name, token = words[at], tokens[at]
        is_table = words[at - 1] in _BEFORE_A_TABLE and words[at + 1] != "."
        is_internal = name in schemas and INTERNAL_NAME.match(name)
        if is_table and is_internal and token.token_type != TokenType.STRING:
            hql = f"{hql[: token.start]}{schemas[name]}.{hql[token.start :]}"
    return hql
