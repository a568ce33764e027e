"""The commands that change a site: first its raw lines, then the tables that follow from them."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property

from hivetrail_parser.clock import Clock
from hivetrail_parser.formats import Formats

from hivetrail import project
from hivetrail.build import warehouse
from hivetrail.build.discovery import complete_settings, last_settings
from hivetrail.build.timing import Stopwatch
from hivetrail.build.workspace import Additions, write_workspace
from hivetrail.engines.hive.in_place import InPlaceFile, list_in_place
from hivetrail.engines.interface import Engine, Job, open_engine
from hivetrail.errors import Exit, HivetrailError
from hivetrail.ingest.inputs import find_inputs
from hivetrail.ingest.loader import Loader, Verdict
from hivetrail.ingest.recovery import open_catalog
from hivetrail.ingest.unloading import unload_logs
from hivetrail.settings.file import read_given, settle
from hivetrail.site.catalog import Catalog
from hivetrail.site.folder import Site
from hivetrail.terminal import counted, progress, say, show


class Run:
    """One command that holds the site."""

    def __init__(self, site: Site, catalog: Catalog, engine: str | None) -> None:
        self.stopwatch = Stopwatch()
        self.site = site
        self.catalog = catalog
        self.given = read_given(site)
        self.settings = last_settings(site, catalog, self.given)
        self.additions = Additions.read(site)
        self.engine_name = engine or self.settings.engine
        options = self.settings.parser_options([])
        self.loader = Loader(site, catalog, Formats(options, Clock(options.timezone)))

    @cached_property
    def in_place(self) -> list[InPlaceFile]:
        cluster = self.settings.hive
        if cluster is None or not cluster.logs:
            return []
        if self.engine_name != "hive":
            raise HivetrailError("Only Hive can read hive.logs in place; set `engine: hive`.")
        return list_in_place(self.site, cluster)

    def job(self) -> Job:
        return Job(self.catalog.raw_files(), self.in_place, self.settings, self.additions.sources)

    def update(self, change: Callable[[], str | None], *, full_refresh: bool = False) -> None:
        """`change` may alter the raw lines, and then returns the news."""
        self.catalog.sweep()
        with ExitStack() as stack:
            try:
                # If the engine cannot be had, the change is undone and the site stays as it was.
                with self.catalog.transaction():
                    if news := change():
                        warehouse.mark_unfinished(self.catalog)
                    if self._is_current() and not full_refresh:
                        say("Nothing new: the tables are up to date.")
                        return
                    self.stopwatch.lap("load")
                    engine = stack.enter_context(open_engine(self.engine_name, self.site))
                    self.stopwatch.lap("start")
                    warehouse.mark_unfinished(self.catalog, self.engine_name)
                    self.catalog.set_facts(engine=self.engine_name)
            finally:
                self.catalog.sweep()
            if news:
                say(news)
            self._build(engine, full_refresh)

    def _is_current(self) -> bool:
        built = warehouse.built_from(self.catalog, self.site, self.engine_name)
        if built != self._fingerprint() or not self.site.report_file.exists():
            return False
        warehouse.mark_built(self.catalog, self.site, self.engine_name, built)
        return True

    def _fingerprint(self) -> str:
        """Everything that the tables follow from, other than the site's own raw lines."""
        settings = self.settings
        parts = [project.product_digest(), str(self.site.root), settings.model_dump_json()]
        parts.append(str(settings.geoip_database and settings.geoip_link()))
        parts.append(str(sorted(read_given(self.site))))  # a setting that is removed is found anew
        parts += (f"{file.path} {file.size}" for file in self.in_place)
        return project.digest([*parts, repr(self.additions.files())])

    def _build(self, engine: Engine, full_refresh: bool) -> None:
        from hivetrail.build.dbt_runner import Dbt
        from hivetrail.build.summary import check_lines, summarize
        from hivetrail.dashboard.selection import Choice
        from hivetrail.dashboard.writing import write_report

        site, catalog = self.site, self.catalog
        self.settings = complete_settings(
            site, catalog, self.given, self.additions.sources, self.in_place
        )
        self.stopwatch.lap("find settings")
        job = self.job()
        target = engine.prepare_build(job)
        dbt = Dbt(write_workspace(site, self.additions), target, self.settings.dbt_vars())
        dbt.build(self.stopwatch, full_refresh=full_refresh)
        check_lines(engine, job)
        summary = summarize(engine, catalog, self.settings)
        # The tables are whole now, whether or not the report gets written.
        warehouse.mark_built(catalog, site, self.engine_name, "without a report")
        with progress("Writing the report"):
            write_report(engine, self.settings, Choice(), site.report_file)
        warehouse.mark_built(catalog, site, self.engine_name, self._fingerprint())
        self.stopwatch.lap("report")
        self.stopwatch.save(site.work / "timings.json")
        show(f"{summary}\n\nReport: {site.report_file}")


def run(site: Site, arguments: list[str], engine: str | None, *, full_refresh: bool) -> Exit:
    inputs = find_inputs(arguments, site)
    settle(site, read_given(site))
    verdicts: list[Verdict] = []
    with site.created("run"), open_catalog(site) as catalog:
        this = Run(site, catalog, engine)

        def load() -> str | None:
            before, messages = catalog.line_count(), []
            with progress("Reading logs", len(inputs) if len(inputs) > 1 else None) as advance:
                for outcome in map(this.loader.load, inputs):
                    verdicts.append(outcome.verdict)
                    messages += [outcome.message] if outcome.message else []
                    advance(1)
            _judge(
                verdicts,
                messages,
                has_lines=bool(catalog.entry_number or catalog.has_unsaved_events or this.in_place),
            )
            if Verdict.LOADED not in verdicts:
                return None
            lines = counted(catalog.line_count() - before, "new line")
            return f"Loaded {lines} from {counted(verdicts.count(Verdict.LOADED), 'file')}."

        this.update(load, full_refresh=full_refresh)
    return Exit.SOME_FILES_REFUSED if Verdict.REFUSED in verdicts else Exit.OK


def _judge(verdicts: list[Verdict], messages: list[str], *, has_lines: bool) -> None:
    """An empty access.log is normal just after rotation, so it fails only a site with nothing."""
    is_all_refused = Verdict.REFUSED in verdicts and not {Verdict.LOADED, Verdict.KNOWN} & {
        *verdicts
    }
    if is_all_refused or not has_lines:
        raise HivetrailError(
            "\n".join(messages) or "The site has no lines yet; name a log: `hivetrail run LOG`."
        )
    for message in messages:
        say(message)


def unload(site: Site, names: list[str], engine: str | None) -> None:
    with site.held("unload"), open_catalog(site) as catalog:
        this = Run(site, catalog, engine or catalog.fact("engine"))

        this.update(lambda: unload_logs(catalog, this.loader, names))


def run_dbt(site: Site, arguments: list[str], engine: str | None) -> int:
    from hivetrail.build.dbt_runner import Dbt

    with site.held("dbt"), open_catalog(site) as catalog:
        this = Run(site, catalog, engine or catalog.fact("engine"))
        was_whole = warehouse.built_from(catalog, site, this.engine_name) is not None
        writes = not {"run", "build", "seed", "retry", "run-operation"}.isdisjoint(arguments)
        with open_engine(this.engine_name, site) as opened:
            if writes:
                warehouse.mark_unfinished(catalog, this.engine_name)
            target = opened.prepare_build(this.job())
            dbt = Dbt(write_workspace(site, this.additions), target, this.settings.dbt_vars())
            code = dbt.invoke(arguments)
        if writes and was_whole and code == 0:
            # No fingerprint matches this, so the next run looks at every model again.
            warehouse.mark_built(catalog, site, this.engine_name, "by hivetrail dbt")
        return code
