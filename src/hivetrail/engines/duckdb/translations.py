"""The last build's SQL, kept because a build of a few new lines mostly sends it again."""

from functools import cache
from importlib.metadata import version
from pathlib import Path

from hivetrail import hql, project
from hivetrail.files import read_checked, write_checked
from hivetrail.hql.translate import translate


@cache
def dialect_version() -> str:
    """A change to the translation may change any table."""
    code = project.files_under(Path(hql.__file__).parent, (".py",))
    return project.digest([version("sqlglot"), project.code_digest(code)])


class Translations:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._earlier: dict[str, str] = read_checked(path) or {}
        self._used: dict[str, str] = {}

    def __getitem__(self, query: str) -> str:
        key = project.digest([dialect_version(), query])
        self._used[key] = self._earlier.get(key) or translate(query)
        return self._used[key]

    def save(self) -> None:
        if self._used:
            write_checked(self._path, self._used)
