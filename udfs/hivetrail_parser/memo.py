"""A cache that lets each distinct value be classified once."""

import marshal
from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

ENTRY_OVERHEAD = 300
BUDGET = 120_000_000


class Memo(dict[Key, Value]):
    """Computes missing keys, and starts afresh when full.

    It is bounded in bytes, not entries, because strangers choose how long the keys are.
    """

    def __init__(self, compute: Callable[[Key], Value]) -> None:
        self._compute = compute
        self._size = 0

    def __missing__(self, key: Key) -> Value:
        if self._size > BUDGET:
            self.clear()
            self._size = 0
        self._size += ENTRY_OVERHEAD + len(marshal.dumps(key))  # type: ignore[arg-type]
        value = self[key] = self._compute(key)
        return value
