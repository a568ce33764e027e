"""The last build's SQL, kept because a build of a few new lines mostly sends it again."""

import json
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from hivetrail import hql, project
from hivetrail.files import replacing
from hivetrail.hql.translate import translate


@cache
def dialect_version() -> str:
    """A change to the translation may change any table."""
    code = project.files_under(Path(hql.__file__).parent, (".py",))
    return project.digest([version("sqlglot"), project.code_digest(code)])


class Translations:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._earlier: dict[str, str] = {}
        self._used: dict[str, str] = {}
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
            saved = json.loads(path.read_bytes())
            self._earlier = saved[project.digest([dialect_version(), json.dumps(*saved.values())])]

    def __getitem__(self, query: str) -> str:
        key = project.digest([query])
        self._used[key] = self._earlier.get(key) or translate(query)
        return self._used[key]

    def save(self) -> None:
        """Under a checksum, so that neither a damaged file nor another release's is used."""
        if self._used:
            checksum = project.digest([dialect_version(), json.dumps(self._used)])
            with replacing(self._path) as draft:
                draft.write_text(json.dumps({checksum: self._used}))
