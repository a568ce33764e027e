"""How long each stage of a run took. The last run's are in the site's work/timings.json."""

import json
import time
from pathlib import Path


class Stopwatch:
    def __init__(self) -> None:
        self._laps: dict[str, float] = {}
        self._last = time.perf_counter()

    def lap(self, stage: str) -> None:
        """Books the time since the last lap to a stage."""
        now = time.perf_counter()
        self._laps[stage] = self._laps.get(stage, 0) + now - self._last
        self._last = now

    def save(self, path: Path) -> None:
        path.write_text(json.dumps({stage: round(s, 2) for stage, s in self._laps.items()}))
