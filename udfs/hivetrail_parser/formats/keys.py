"""Takes fields out of a JSON object."""

from typing import Any

# For each of our fields, the keys that may hold it, with dots for nesting.
KeyMap = dict[str, list[str]]


def as_text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(item for item in value if isinstance(item, str))
    return value if isinstance(value, str) else ""


def pick(entry: dict[str, Any], mapping: KeyMap) -> dict[str, str]:
    found = {}
    for field, keys in mapping.items():
        for key in keys:
            value = entry.get(key)
            if value is None and "." in key:
                value = entry
                for part in key.split("."):
                    value = value.get(part) if isinstance(value, dict) else None
            if value is not None:
                found[field] = as_text(value)
                break
    return found
