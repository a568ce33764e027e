"""One command that holds a site: it changes the raw lines, and then the tables that follow."""

import json
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from importlib.metadata import version
from typing import TYPE_CHECKING

from hivetrail import project
from hivetrail.build.contents import note_contents
from hivetrail.build.discovery import complete_settings, last_settings
from hivetrail.build.expiry import store_expired_rows
from hivetrail.build.freshness import Freshness, is_of_another_release
from hivetrail.build.ledger import check_lines, files_to_withdraw
from hivetrail.build.timing import Stopwatch
from hivetrail.build.workspace import Additions, write_workspace
from hivetrail.engines.interface import DbtTarget, Engine, Job
from hivetrail.errors import HivetrailError
from hivetrail.ingest.loader import Loader
from hivetrail.ingest.removal import Removal, rewrite_chunk
from hivetrail.settings import found
from hivetrail.settings.file import read_given
from hivetrail.site.catalog import Catalog
from hivetrail.site.folder import Site
from hivetrail.site.identity import address_salt
from hivetrail.terminal import progress, say

if TYPE_CHECKING:
    from hivetrail.build.dbt_runner import Dbt

_WRITING_COMMANDS = {"run", "build", "seed", "retry", "run-operation"}
_FOR_EVER = 100_000  # days


class Run:
    def __init__(self, site: Site, catalog: Catalog, engine: str | None) -> None:
        self.stopwatch = Stopwatch()
        self.site = site
        self.catalog = catalog
        self.settings = last_settings(site, catalog, read_given(site))
        self.additions = Additions.read(site)
        self.freshness = Freshness(site, catalog, engine or self.settings.engine)
        self.warehouse = self.freshness.warehouse
        self.loader = Loader(site, catalog, self.settings.parser_options([]))

    def update(
        self,
        change: Callable[[], str | None],
        present: Callable[[Engine], None],
        *,
        full_refresh: bool = False,
    ) -> None:
        """`change` may alter the raw lines, and returns the news. `present` writes the report."""
        self.catalog.sweep()
        with progress("Checking the stored lines"):
            self.loader.store.check(is_thorough=full_refresh)
        with ExitStack() as stack:
            try:
                # If the engine cannot be had, the change is undone and the site stays as it was.
                with self.catalog.transaction():
                    self._erase_again()
                    news = change()
                    is_needed = full_refresh or not self._is_current()
                    self.stopwatch.lap("load")
                    if is_needed:
                        engine = stack.enter_context(self.warehouse.open())
                        engine.claim(self.catalog)
                        self.freshness.mark_unfinished()
                        self.stopwatch.lap("start")
            finally:
                self.catalog.sweep()
            if news:
                say(news)
            if not is_needed:
                say("Nothing new: the tables are up to date.")
                return
            self._build(engine, present, full_refresh)

    def _erase_again(self) -> None:
        """Another parser, or another log_format, may find an erased person in more lines."""
        notes, options = self.catalog.privacy, self.settings.parser_options([])
        reading = project.digest([project.parser_digest(), repr(options)])
        if "erasures" in notes and self.catalog.fact("erased_by") != reading:
            removal, store = Removal(options, {"erasures": notes["erasures"]}), self.loader.store
            for chunk in self.catalog.chunks():
                if chunk.file not in store.damaged and rewrite_chunk(
                    self.catalog, store, chunk.file, removal.applied_to
                ):
                    self.catalog.set_facts(has_removed="yes")
            self.catalog.set_facts(erased_by=reading)

    def _is_current(self) -> bool:
        build = self.freshness.intact_build(may_connect=True)
        if not build or build.fingerprint != self._fingerprint():
            return False
        self.freshness.mark_built(build.fingerprint, build.stamp)
        return self.site.report_file.exists() and not self.catalog.fact("has_unloaded")

    def _fingerprint(self) -> str:
        """Everything that the tables follow from, other than the site's own raw lines."""
        settings = self.settings
        parts = [project.product_digest(), str(self.site.root), settings.model_dump_json()]
        parts.append(str(settings.geoip_database and settings.geoip_link()))
        parts.append(str(sorted(read_given(self.site))))  # a setting that is removed is found anew
        parts += (f"{file.name} {file.size}" for file in self.warehouse.logs_in_place())
        parts += [*sorted(self.loader.store.damaged), repr(self.catalog.privacy.get("erasures"))]
        return project.digest([*parts, repr(self.additions.files())])

    def _build(self, engine: Engine, present: Callable[[Engine], None], full_refresh: bool) -> None:
        site, catalog = self.site, self.catalog
        if catalog.fact("has_unloaded"):  # they may have been found from the lines that went
            found.forget(site)
            catalog.set_facts(provisional=None, has_unloaded=None)
        in_place = self.warehouse.logs_in_place()
        self.settings = complete_settings(
            site, catalog, read_given(site), self.additions.sources, in_place
        )
        self.stopwatch.lap("find settings")
        self._say_if_upgraded()
        dbt, target = self._prepare(engine)
        try:
            dbt.build(self.stopwatch, full_refresh=full_refresh)
        except HivetrailError:
            # A disk can spoil a file and leave its size and times as they were.
            known = set(self.loader.store.damaged)
            self.loader.store.check(is_thorough=True)
            if self.loader.store.damaged == known:
                raise
            dbt, target = self._prepare(engine)
            dbt.build(self.stopwatch, full_refresh=full_refresh)
        stamp = self._publish(engine, target)
        if self._days_to_keep() and store_expired_rows(
            engine, catalog, self.loader.store, self.settings
        ):
            dbt, target = self._prepare(engine)
            dbt.build(self.stopwatch, full_refresh=False)
            stamp = self._publish(engine, target)
        if catalog.fact("has_removed"):
            self.warehouse.delete_old_files()
            for other in self.freshness.other_warehouses():
                other.discard()
            catalog.set_facts(has_removed=None, erased_rows=None)
        present(engine)
        self.freshness.mark_built(self._fingerprint(), stamp)
        self.stopwatch.lap("report")
        self.stopwatch.save(site.work / "timings.json")

    def _say_if_upgraded(self) -> None:
        now, before = version("hivetrail"), self.catalog.fact("version")
        # A migration has said this already.
        if is_of_another_release(self.catalog) and not self.catalog.fact("is_upgraded"):
            say(
                f"The tables were built by {before or 'an earlier release'}. hivetrail {now} "
                "builds them again by its own rules, so figures may move; CHANGELOG.md says which."
            )

    def _days_to_keep(self) -> int | None:
        """Days that have expired stay so when the setting is removed."""
        has_expired = "expired_before" in self.catalog.privacy
        return self.settings.keep_personal_days or (_FOR_EVER if has_expired else None)

    def _prepare(self, engine: Engine) -> tuple["Dbt", DbtTarget]:
        from hivetrail.build.dbt_runner import Dbt

        in_place = self.warehouse.logs_in_place()
        erasures = self.catalog.privacy.get("erasures") if self.settings.reads_in_place else None
        job = Job(self.catalog.raw_files(), self.settings, self.additions.sources, erasures)
        target = engine.prepare_build(job)
        withdrawn = files_to_withdraw(engine, target, self.catalog, in_place)
        removals = json.loads(self.catalog.fact("erased_rows") or "{}") | {
            "withdraw": withdrawn,
            "erasures": erasures,
            "keep_personal_days": self._days_to_keep(),
            "address_salt": self._days_to_keep() and address_salt(self.site),
        }
        target = replace(target, vars=target.vars | removals)
        folder = write_workspace(self.site, self.additions)
        return Dbt(folder, target, self.settings.dbt_vars()), target

    def _publish(self, engine: Engine, target: DbtTarget) -> str | None:
        check_lines(engine, target)
        note_contents(engine, self.catalog)
        engine.publish()
        stamp = self.warehouse.stamp(may_connect=True)
        # The tables are whole now. No fingerprint matches this, so the next run writes the report.
        self.freshness.mark_built("without a report", stamp)
        return stamp

    def run_dbt(self, arguments: list[str]) -> bool:
        """Returns whether the command succeeded."""
        writes = not _WRITING_COMMANDS.isdisjoint(arguments)
        self.loader.store.check()
        build = self.freshness.intact_build(may_connect=True) if writes else None
        was_current = build is not None and build.fingerprint == self._fingerprint()
        with self.warehouse.open() as engine:
            engine.claim(self.catalog)
            if writes:
                self.freshness.mark_unfinished()
            dbt, target = self._prepare(engine)
            invoked = dbt.invoke(arguments)
            # Some models alone leave the tables whole only if there was nothing to catch up with.
            is_whole = (invoked.built_every_model and "--empty" not in arguments) or (
                was_current and not invoked.changed_settings
            )
            if writes and invoked.succeeded and is_whole:
                stamp = self._publish(engine, target)
                if was_current and not invoked.changed_settings:
                    self.freshness.mark_built(self._fingerprint(), stamp)
        return invoked.succeeded
