"""`hivetrail run` and `hivetrail unload`: change the raw lines, then bring the tables up to date."""

from collections.abc import Callable
from contextlib import ExitStack

from hivetrail_parser.clock import Clock
from hivetrail_parser.formats import Formats

from . import project, warehouse
from .discovery import complete_settings, last_settings
from .engine import Engine, open_engine
from .errors import Exit, HivetrailError
from .loading.catalog import Catalog, open_catalog
from .loading.inputs import Input, find_inputs
from .loading.loader import Loader, Outcome, Verdict
from .loading.unloading import find_log
from .settings.file import read_given, settle
from .site import Site
from .terminal import counted, progress, say, show
from .workspace import Additions, write_workspace


class Run:
    """One command that holds the site."""

    def __init__(self, site: Site, catalog: Catalog, engine: str | None) -> None:
        self.site = site
        self.catalog = catalog
        self.given = read_given(site)
        self.settings = last_settings(site, catalog, self.given)
        self.additions = Additions.read(site)
        self.engine_name = engine or self.settings.engine
        options = self.settings.parser_options([])
        self.loader = Loader(site, catalog, Formats(options, Clock(options.timezone)))

    def update(self, change: Callable[[], bool], *, full_refresh: bool = False) -> None:
        """`change` alters the raw lines, and says whether it did."""
        self.catalog.sweep()
        with ExitStack() as stack:
            try:
                # If the engine cannot be had, the change is undone and the site stays as it was.
                with self.catalog.transaction():
                    if change():
                        warehouse.mark_unfinished(self.catalog)
                    if not full_refresh and self._is_current():
                        say("Nothing new: the tables and the report are up to date.")
                        return
                    engine = stack.enter_context(open_engine(self.engine_name, self.site))
                    warehouse.mark_unfinished(self.catalog, self.engine_name)
                    self.catalog.set_facts(engine=self.engine_name)
            finally:
                self.catalog.sweep()
            self._build(engine, full_refresh)

    def _is_current(self) -> bool:
        built = warehouse.built_from(self.catalog, self.site, self.engine_name)
        if built != self._fingerprint() or not self.site.report_file.exists():
            return False
        warehouse.mark_built(self.catalog, self.site, self.engine_name, built)
        return True

    def _fingerprint(self) -> str:
        settings = self.settings
        parts = [project.product_digest(), str(self.site.root), settings.model_dump_json()]
        parts.append(str(settings.geoip_database and settings.geoip_link()))
        parts.append(str(sorted(read_given(self.site))))  # a setting that is removed is found anew
        return project.digest([*parts, repr(self.additions.files())])

    def _build(self, engine: Engine, full_refresh: bool) -> None:
        from .dbt_runner import Dbt
        from .summary import check_lines, summarize

        site, catalog = self.site, self.catalog
        self.settings = complete_settings(site, catalog, self.given, self.additions.sources)
        files = catalog.raw_files()
        target = engine.prepare_build(files, self.settings)
        dbt = Dbt(write_workspace(site, self.additions), target, self.settings.dbt_vars())
        dbt.build(full_refresh=full_refresh)
        check_lines(engine, sum(file.lines for file in files))
        summary = summarize(engine, catalog, self.settings)
        warehouse.mark_built(catalog, site, self.engine_name, self._fingerprint())
        site.report_file.touch()
        show(summary)


def run(site: Site, arguments: list[str], engine: str | None, *, full_refresh: bool) -> Exit:
    inputs = find_inputs(arguments, site)
    settle(site, read_given(site))
    outcomes: list[Outcome] = []
    with site.created("run"), open_catalog(site) as catalog:
        job = Run(site, catalog, engine)

        def load() -> bool:
            outcomes.extend(_load_all(job, inputs))
            return any(outcome.verdict is Verdict.LOADED for outcome in outcomes)

        job.update(load, full_refresh=full_refresh)
    refused = any(outcome.verdict is Verdict.REFUSED for outcome in outcomes)
    return Exit.SOME_FILES_REFUSED if refused else Exit.OK


def _load_all(job: Run, inputs: list[Input]) -> list[Outcome]:
    before = _lines(job.catalog)
    outcomes = []
    with progress("Reading logs", len(inputs) if len(inputs) > 1 else None) as advance:
        for given in inputs:
            outcomes.append(job.loader.load(given))
            advance(1)
    verdicts = [outcome.verdict for outcome in outcomes]
    messages = [outcome.message for outcome in outcomes if outcome.message]
    # An empty access.log is normal just after rotation, so it fails only a site that has nothing.
    if not {Verdict.LOADED, Verdict.KNOWN} & set(verdicts):
        if messages and (Verdict.REFUSED in verdicts or not before):
            raise HivetrailError("\n".join(messages))
        if not before and not job.catalog.fact("loads"):
            raise HivetrailError(
                "The site has no lines yet; name a log: `hivetrail run access.log`."
            )
    for message in messages:
        say(message)
    if loaded := verdicts.count(Verdict.LOADED):
        new_lines = counted(_lines(job.catalog) - before, "new line")
        say(f"Loaded {new_lines} from {counted(loaded, 'file')}.")
    return outcomes


def _lines(catalog: Catalog) -> int:
    return sum(log.lines for log in catalog.logs())


def unload(site: Site, names: list[str], engine: str | None) -> None:
    with site.held("unload"), open_catalog(site) as catalog:
        job = Run(site, catalog, engine or catalog.fact("engine"))

        def remove() -> bool:
            for log in dict.fromkeys(find_log(catalog, job.loader, name) for name in names):
                catalog.remove_log(log.id)
                say(f"Unloading {counted(log.lines, 'line')} of {log.name}.")
            return True

        job.update(remove)


def run_dbt(site: Site, arguments: list[str], engine: str | None) -> int:
    from .dbt_runner import Dbt

    with site.held("dbt"), open_catalog(site) as catalog:
        job = Run(site, catalog, engine or catalog.fact("engine"))
        was_whole = warehouse.built_from(catalog, site, job.engine_name) is not None
        writes = not {"run", "build", "seed", "retry", "run-operation"}.isdisjoint(arguments)
        with open_engine(job.engine_name, site) as opened:
            if writes:
                warehouse.mark_unfinished(catalog, job.engine_name)
            target = opened.prepare_build(catalog.raw_files(), job.settings)
            dbt = Dbt(write_workspace(site, job.additions), target, job.settings.dbt_vars())
            code = dbt.invoke(arguments)
        if writes and was_whole and code == 0:
            # No fingerprint matches this, so the next run looks at every model again.
            warehouse.mark_built(catalog, site, job.engine_name, "by hivetrail dbt")
        return code
