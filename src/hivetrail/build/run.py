"""One command that holds a site: it changes the raw lines, and then the tables that follow."""

import json
import secrets
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from importlib.metadata import version
from typing import TYPE_CHECKING

from hivetrail import project
from hivetrail.build.contents import note_contents
from hivetrail.build.discovery import complete_settings, last_settings
from hivetrail.build.expiry import store_expired_rows
from hivetrail.build.freshness import Build, Freshness, is_of_another_release
from hivetrail.build.ledger import check_lines, files_to_withdraw
from hivetrail.build.timing import Stopwatch
from hivetrail.build.workspace import Additions, write_workspace
from hivetrail.engines.interface import DbtTarget, Engine, Job
from hivetrail.errors import HivetrailError
from hivetrail.ingest.loader import Loader
from hivetrail.ingest.store.compaction import join_small_chunks, shorten_journal
from hivetrail.ingest.store.recovery import FORMAT_1_RELEASE
from hivetrail.ingest.store.removal import Removal, rewrite_chunk
from hivetrail.settings.detect import saved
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
        present: Callable[[Engine], None] | None,
        *,
        full_refresh: bool = False,
    ) -> bool:
        """Returns whether there was anything to do.

        `change` may alter the raw lines, and returns the news. `present` writes the report, which
        is otherwise left to a later run.
        """
        self.catalog.sweep()
        with progress("Checking the stored lines"):
            self.loader.store.check(is_thorough=full_refresh)
        with ExitStack() as stack:
            try:
                # If the engine cannot be had, the change is undone and the site stays as it was.
                with self.catalog.transaction():
                    before = self.freshness.intact_build(may_connect=False)
                    self._erase_again()
                    news = change()
                    if self.catalog.has_unsaved_events:
                        join_small_chunks(self.catalog, self.loader.store)
                    builds = full_refresh or not self._is_current()
                    presents = present and (builds or self._is_report_behind())
                    self.stopwatch.lap("load")
                    if builds or presents:
                        engine = stack.enter_context(self.warehouse.open())
                    if builds:
                        engine.claim(self.catalog)
                        self._say_if_upgraded()
                        self.freshness.mark_unfinished()
                        self.stopwatch.lap("start")
            finally:
                self.catalog.sweep()
            shorten_journal(self.catalog)
            if news:
                say(news)
            if builds:
                self._build(engine, None if full_refresh else before, full_refresh)
            if present and presents:
                present(engine)
                self.catalog.set_facts(is_report_behind=None, reported_notes=self._notes())
                self.stopwatch.lap("report")
            if builds:
                self.stopwatch.save(self.site.work / "timings.json")
        return bool(builds or presents)

    def _erase_again(self) -> None:
        """Another parser, or another log_format, may find an erased person in more lines."""
        notes, options = self.catalog.privacy, self.settings.parser_options([])
        if "erasures" in notes and self.catalog.fact("erased_by") != self.way_of_reading():
            removal, store = Removal(options, {"erasures": notes["erasures"]}), self.loader.store
            for chunk in self.catalog.chunks():
                if chunk.file not in store.damaged and rewrite_chunk(
                    self.catalog, store, chunk.file, removal.applied_to
                ):
                    self.catalog.set_facts(has_removed="yes")
            self.catalog.set_facts(erased_by=self.way_of_reading())

    def way_of_reading(self) -> str:
        return project.digest([project.parser_digest(), repr(self.settings.parser_options([]))])

    def _is_current(self) -> bool:
        build = self.freshness.intact_build(may_connect=True)
        if not build or build.fingerprint != self._fingerprint():
            return False
        self.freshness.mark_built(build.fingerprint, build.stamp)
        return not self.catalog.fact("has_unloaded")

    def _is_report_behind(self) -> bool:
        is_behind = self.catalog.fact("is_report_behind") or not self.site.report_file.exists()
        return bool(is_behind) or self.catalog.fact("reported_notes") != self._notes()

    def _notes(self) -> str | None:
        """The report shows them, and no table depends on them."""
        path = self.site.notes_file
        return project.digest([path.read_bytes()]) if path.is_file() else None

    def _fingerprint(self) -> str:
        """Everything that the tables follow from, other than the site's own raw lines."""
        settings = self.settings
        parts = [project.product_digest(), str(self.site.root), settings.model_dump_json()]
        parts.append(str(settings.geoip_database and settings.geoip_link()))
        parts.append(str(sorted(read_given(self.site))))  # a setting that is removed is found anew
        parts += (f"{file.name} {file.size}" for file in self.warehouse.logs_in_place())
        parts += [*sorted(self.loader.store.damaged), repr(self.catalog.privacy.get("erasures"))]
        return project.digest([*parts, repr(self.additions.files())])

    def _build(self, engine: Engine, before: Build | None, full_refresh: bool) -> None:
        site, catalog = self.site, self.catalog
        if catalog.fact("has_unloaded"):  # they may have been found from the lines that went
            saved.forget(site)
            catalog.set_facts(provisional=None, has_unloaded=None)
        in_place = self.warehouse.logs_in_place()
        self.settings = complete_settings(
            site, catalog, read_given(site), self.additions.sources, in_place
        )
        self.stopwatch.lap("find settings")
        dbt, target = self._prepare(engine)
        only_lines = before is not None and before.fingerprint == self._fingerprint()
        try:
            dbt.build(self.stopwatch, full_refresh=full_refresh, only_lines_changed=only_lines)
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
        self.freshness.mark_built(self._fingerprint(), stamp)

    def _say_if_upgraded(self) -> None:
        now, before = version("hivetrail"), self.catalog.fact("version")
        is_said = before == FORMAT_1_RELEASE  # by the migration
        if is_of_another_release(self.catalog, self.freshness.engine) and not is_said:
            builder = "an earlier release" if before in (None, now) else before
            say(
                f"The tables were built by {builder}. hivetrail {now} builds them again by its "
                "own rules, so figures may move; CHANGELOG.md says which."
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
        with self.catalog.transaction():
            # The tables are whole now. No fingerprint matches this, so the next run goes on.
            self.freshness.mark_built("not tidied", stamp)
            self.catalog.set_facts(published=secrets.token_hex(8), is_report_behind="yes")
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
