"""A second copy of what was erased and what has expired, for when the journal is damaged."""

import json
from pathlib import Path
from typing import Any

from hivetrail.files import replacing

_NAME = "_privacy.json"


def read_copy(raw: Path) -> dict[str, Any] | None:
    """None if it is missing or damaged."""
    try:
        return dict(json.loads((raw / _NAME).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return None


def write_copy(raw: Path, notes: dict[str, Any]) -> None:
    if notes and notes != read_copy(raw):
        with replacing(raw / _NAME) as draft:
            draft.write_text(json.dumps(notes))
