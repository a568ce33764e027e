"""What `run`, `unload` and `erase` do: change the lines, build, and say how it went."""

import json
from collections.abc import Callable
from functools import partial

from hivetrail.build.erasing import Erasing
from hivetrail.build.person import Person
from hivetrail.build.run import Run
from hivetrail.engines.interface import Engine
from hivetrail.errors import Exit, HivetrailError
from hivetrail.ingest.inputs.paths import Input, find_inputs
from hivetrail.ingest.loader import Outcome, Verdict
from hivetrail.ingest.store.damage import describe_damage
from hivetrail.ingest.store.recovery import open_catalog
from hivetrail.ingest.unloading import unload_logs
from hivetrail.settings.file import read_settings
from hivetrail.site.folder import Site
from hivetrail.terminal import counted, progress, say, show


def load_logs(site: Site, arguments: list[str], engine: str | None, *, full_refresh: bool) -> Exit:
    inputs = find_inputs(arguments, site)
    read_settings(site)
    outcomes: list[Outcome] = []
    with site.created("run"), open_catalog(site) as catalog:
        run = Run(site, catalog, engine)

        def load() -> str:
            news = load_inputs(run, inputs, outcomes)
            for message in filter(None, (outcome.message for outcome in outcomes)):
                say(message)
            if known := sum(outcome.known_lines for outcome in outcomes):
                news += f" Recognised {counted(known, 'line')} that the site already holds."
            return news.strip()

        is_sound = _update(run, load, full_refresh)
    is_refused = any(outcome.verdict is Verdict.REFUSED for outcome in outcomes)
    return Exit.OK if is_sound and not is_refused else Exit.SOME_FILES_REFUSED


def take_back(
    site: Site, names: list[str], engine: str | None, *, is_confirmed: bool = False
) -> None:
    with site.held("unload"), open_catalog(site) as catalog:
        run = Run(site, catalog, engine or catalog.fact("engine"))
        _update(
            run, lambda: unload_logs(catalog, run.loader, names, is_confirmed=is_confirmed), False
        )


def erase_person(
    site: Site, kind: str, value: str, engine: str | None, *, is_confirmed: bool
) -> None:
    person = Person.checked(kind, value)
    with site.held("erase"), open_catalog(site) as catalog:
        run = Run(site, catalog, engine or catalog.fact("engine"))
        if not run.freshness.finished_build():  # a visitor's ids are looked up in the tables
            _update(run, lambda: None, False)
        with run.warehouse.open() as tables, progress("Searching the stored lines"):
            erasing = Erasing(run, person, tables)
        found = erasing.stored_lines + erasing.lines_in_place
        if is_confirmed:
            _update(run, erasing.carry_out, False)
    verb = "Erased" if is_confirmed else "With --yes, this would erase"
    show(f"{verb} {counted(found.total(), 'line')}" + (":" if found else "."))
    for name, count in found.items():
        still = " (read in place, so the file itself still holds them)" * (
            name in erasing.lines_in_place and name not in erasing.gone
        )
        show(f"  {count:,} of {name}{still}")


def present(run: Run, engine: Engine, *, with_summary: bool = True) -> None:
    from hivetrail.build.reading import SiteBuild
    from hivetrail.cli.run_summary import summarize
    from hivetrail.dashboard.selection import Choice
    from hivetrail.dashboard.writing import write_report

    summary = summarize(engine, run.catalog, run.settings) if with_summary else None
    with progress("Writing the report"):
        board = write_report(
            engine, SiteBuild(run.site, run.catalog), Choice(), run.site.report_file
        )
    run.catalog.set_facts(suggested_goals=json.dumps(board.suggested_goals))  # for `status`
    if summary:
        show(f"{summary}\n\nReport: {run.site.report_file}")


def _update(run: Run, change: Callable[[], str | None], full_refresh: bool) -> bool:
    """Returns whether every stored line can be read."""
    if not run.update(change, partial(present, run), full_refresh=full_refresh):
        say("Nothing new: the tables are up to date.")
    for sentence in (damage := describe_damage(run.catalog)):
        say(sentence)
    return not damage


def load_inputs(run: Run, inputs: list[Input], outcomes: list[Outcome]) -> str:
    """Adds to `outcomes`, and returns what was loaded, in words."""
    before = run.catalog.line_count()
    with progress("Reading logs", len(inputs) if len(inputs) > 1 else None) as advance:
        for given in inputs:
            outcomes += run.loader.load(given)
            advance(1)
    verdicts = [outcome.verdict for outcome in outcomes]
    messages = [outcome.message for outcome in outcomes if outcome.message]
    # An empty access.log is normal just after rotation, so it fails only a site with nothing.
    is_all_refused = Verdict.REFUSED in verdicts and {Verdict.LOADED, Verdict.KNOWN}.isdisjoint(
        verdicts
    )
    has_lines = run.catalog.entry_number or run.catalog.has_unsaved_events
    if is_all_refused or not (has_lines or run.warehouse.logs_in_place()):
        raise HivetrailError(
            "\n".join(messages) or "The site has no lines yet; name a log: `hivetrail run LOG`."
        )
    if Verdict.LOADED not in verdicts:
        return ""
    lines = counted(max(run.catalog.line_count() - before, 0), "new line")
    return f"Loaded {lines} from {counted(verdicts.count(Verdict.LOADED), 'file')}."
