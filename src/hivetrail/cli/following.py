"""`hivetrail run --follow`: a run whenever the logs or the settings change.

Each run holds the site only while it works, so other commands get their turn, and a kill loses
nothing: what is new is always worked out from what the site holds.
"""

import gc
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial

from hivetrail.build.run import Run
from hivetrail.cli.stopping import failing_as_stopped, stop_if_asked
from hivetrail.cli.updating import load_inputs, present
from hivetrail.engines.choice import warehouse_of
from hivetrail.errors import HivetrailError
from hivetrail.ingest.inputs.paths import Input
from hivetrail.ingest.inputs.rotation import Rotations
from hivetrail.ingest.inputs.watching import Watch
from hivetrail.ingest.loader import Outcome, Verdict
from hivetrail.ingest.store.damage import describe_damage
from hivetrail.ingest.store.recovery import open_catalog
from hivetrail.settings.file import read_settings
from hivetrail.site.folder import Site
from hivetrail.terminal import say

# In seconds. The report is written once the log is quiet, or at the latest after a minute.
QUIET, REPORT_AGE = 2, 60
RETRY = 60  # after a failure, and for logs that Hive reads in place


def follow(site: Site, arguments: list[str], engine: str | None, *, full_refresh: bool) -> None:
    settings = read_settings(site)
    watch = Watch(site, arguments, may_be_empty=settings.reads_in_place)
    follower = Follower(site, engine, watch, full_refresh)
    say("Following the logs. Ctrl-C stops it.")
    with suppress(KeyboardInterrupt), failing_as_stopped():
        follower.start(warehouse_of(site, engine or settings.engine).kept_ready)


class Follower:
    def __init__(self, site: Site, engine: str | None, watch: Watch, full_refresh: bool) -> None:
        self._site, self._engine, self._watch = site, engine, watch
        self._full_refresh = full_refresh
        self._rotations = Rotations()
        self._said: list[str] = []
        self._reported_at: float | None = None

    def start(self, kept_ready: Callable[[], AbstractContextManager[object]]) -> None:
        patience = self._try()
        while not self._site.exists:  # its first log is still empty
            self._watch.wait(patience)
            patience = self._try()
        with kept_ready():
            while True:
                patience = self._try(is_quiet=not self._watch.wait(patience))

    def _try(self, *, is_quiet: bool = False) -> float | None:
        """Returns how long to wait for a change before the next run, if not for ever."""
        problems: list[str] = []
        patience: float | None = RETRY
        try:
            patience = self._run(problems, is_quiet)
        except (HivetrailError, OSError) as error:
            problems.append(f"{error} Still following.")
        gc.collect()
        stop_if_asked()
        for problem in problems:
            if problem not in self._said:
                say(problem)
        self._said = problems
        return patience

    def _run(self, problems: list[str], is_quiet: bool) -> float | None:
        logs = self._watch.look()
        read_settings(self._site)
        is_first = self._reported_at is None
        reports = is_quiet or is_first or time.monotonic() - (self._reported_at or 0) > REPORT_AGE
        with self._site.created("run --follow"), open_catalog(self._site) as catalog:
            run, outcomes = Run(self._site, catalog, self._engine), list[Outcome]()
            inputs = list(map(Input, self._rotations.with_copies(catalog, logs)))
            run.update(
                partial(load_inputs, run, inputs, outcomes),
                partial(present, run, with_summary=is_first) if reports else None,
                full_refresh=self._full_refresh,
            )
            # An empty log is normal just after rotation.
            problems += (
                o.message for o in outcomes if o.message and o.verdict is not Verdict.EMPTY
            )
            problems += describe_damage(catalog)
        self._full_refresh = False
        if not reports:
            return QUIET
        self._reported_at = time.monotonic()
        return RETRY if run.settings.reads_in_place else None
