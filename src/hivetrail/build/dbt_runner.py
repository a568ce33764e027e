"""Runs dbt in this process, with a site's settings and connection."""

import json
import os
import pickle
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from hivetrail import project
from hivetrail.build.timing import Stopwatch
from hivetrail.engines.interface import DbtTarget
from hivetrail.errors import HivetrailError, first_line
from hivetrail.files import cache_folder, replacing
from hivetrail.terminal import progress, say

_QUIET = ["--log-level", "none", "--log-level-file", "info", "--no-write-json"]
_TOLD = "hivetrail: "  # see the macro `tell`
_OUR_WAY = {"apply_changed_settings": True, "models_may_be_edited": False}
_SUMMARY = "load_past_"  # these only save time, and only on Hive
_STAGES = {"load_batch": "parse"}
_HEADING = re.compile(r"\s*\w+ Error(?: in \w+ .*)?\s*")


class Invoked(NamedTuple):
    succeeded: bool
    built_every_model: bool
    changed_settings: bool  # by --vars


class Dbt:
    def __init__(self, folder: Path, target: DbtTarget, settings: dict[str, Any]) -> None:
        self._folder = folder
        self._target = target
        self._vars = settings | target.vars | _OUR_WAY

    def build(
        self, stopwatch: Stopwatch, *, full_refresh: bool, only_lines_changed: bool = False
    ) -> None:
        """Loads the seeds and builds every model."""
        news: list[str] = []
        command = ["build", "--resource-type", "seed", "--resource-type", "model"]
        command += [*_QUIET, *(["--full-refresh"] if full_refresh else [])]
        # In the main thread Ctrl-C stops a query at once. A cluster may want more threads.
        if self._target.environment.get("HIVETRAIL_HIVE_THREADS", "1") == "1":
            command.append("--single-threaded")
        (self._folder / "logs" / "dbt.log").unlink(missing_ok=True)
        with self._session():
            with progress("Starting dbt"):
                manifest = self._manifest()
            nodes = [n for n in manifest.nodes.values() if n.resource_type in ("model", "seed")]
            if only_lines_changed and self._target.name == "duckdb":  # these are views there
                command += ["--exclude", "config.meta.is_light:true"]
                nodes = [node for node in nodes if not node.config.meta.get("is_light")]
            with progress("Building tables", len(nodes)) as advance:

                def follow(event: Any) -> None:
                    if event.info.name == "NodeFinished":
                        node = event.data.node_info
                        stopwatch.lap(_STAGES.get(node.node_name) or _stage(node.node_path))
                        advance(1)
                    elif event.info.msg.startswith(_TOLD):
                        news.append(event.info.msg.removeprefix(_TOLD))

                self._succeed(command, manifest=manifest, callbacks=[follow])
        for sentence in news:
            say(sentence)

    def invoke(self, arguments: list[str]) -> Invoked:
        """Any dbt command, with dbt's own output. The caller's --vars go over the site's."""
        from dbt.config.utils import parse_cli_vars

        arguments = [part for word in arguments for part in re.split("(?<=^--vars)=", word)]
        given = {}
        if "--vars" in arguments[:-1]:
            at = arguments.index("--vars")
            given = parse_cli_vars(arguments[at + 1])
            withdrawn = given.get("withdraw", [])
            withdrawn = [withdrawn] if isinstance(withdrawn, str) else withdrawn
            self._vars |= given | {"withdraw": [*self._vars["withdraw"], *withdrawn]}
            arguments = arguments[:at] + arguments[at + 2 :]
        with self._session():
            result = self._invoke(arguments)
        if result.exception is not None:
            raise HivetrailError(f"dbt failed: {_cause(result.exception)}.")
        outcomes = getattr(result.result, "results", [])
        built = {o.node.name for o in outcomes if o.status == "success" and hasattr(o, "node")}
        models = (self._folder / "models").rglob("*.sql")
        ours = {path.stem for path in models if not path.stem.startswith(_SUMMARY)}
        has_own_settings = not given.keys().isdisjoint(project.default_settings())
        return Invoked(result.success, ours <= built, has_own_settings)

    def _manifest(self) -> Any:
        """Our own project parses the same whatever the settings, so sites share one parse of it."""
        if (self._folder / "models" / "site").exists():
            return self._succeed(["parse", *_QUIET])
        schema = self._target.environment.get("HIVETRAIL_HIVE_SCHEMA", "")
        layout = f"{self._target.name} {schema} {self._vars.get('internal_schema')}"
        key = project.digest([project.product_digest(), layout, sys.prefix])
        path = cache_folder() / f"manifest-{key}.pickle"
        with suppress(Exception):  # a file that is missing or cut short fails in many ways
            return pickle.loads(path.read_bytes())
        manifest = self._succeed(["parse", "--no-partial-parse", *_QUIET])
        manifest.state_check = manifest.files = None  # they hold this site's paths
        # dbt pickles its look-up tables into each other's places. Left empty, they are made again.
        for name in [name for name in vars(manifest) if name.endswith("_lookup")]:
            setattr(manifest, name, None)
        with replacing(path) as draft:
            draft.write_bytes(pickle.dumps(manifest))
        return pickle.loads(path.read_bytes())

    def _succeed(self, arguments: list[str], **runner_options: Any) -> Any:
        result = self._invoke(arguments, **runner_options)
        if result.success:
            return result.result
        where, problem = "dbt", result.exception
        for outcome in getattr(result.result, "results", []):
            if outcome.status == "error":
                where, problem = f"Building {outcome.node.name}", outcome.message
                break
        raise HivetrailError(
            f"{where} failed: {_cause(problem)}; the loaded lines are safe, so mend that and run "
            f"again (details are in {self._folder / 'logs' / 'dbt.log'})."
        )

    def _invoke(self, arguments: list[str], **runner_options: Any) -> Any:
        from dbt.cli.main import dbtRunner

        if arguments and not arguments[0].startswith("--h") and arguments[0] != "--version":
            arguments = [*arguments, "--vars", json.dumps(self._vars, ensure_ascii=False)]
        result = dbtRunner(**runner_options).invoke(arguments)
        if isinstance(result.exception, KeyboardInterrupt):
            raise result.exception
        return result

    @contextmanager
    def _session(self) -> Iterator[None]:
        saved = dict(os.environ)
        # Variables meant for the user's other dbt projects must not steer this one.
        for name in [n for n in saved if n.startswith("DBT_") and "ENV_SECRET" not in n]:
            del os.environ[name]
        folder = str(self._folder)
        os.environ.update(self._target.environment, DBT_TARGET=self._target.name)
        os.environ.update(DBT_PROJECT_DIR=folder, DBT_PROFILES_DIR=folder)
        try:
            yield
        finally:
            os.environ.clear()
            os.environ.update(saved)
            if duck := sys.modules.get("dbt.adapters.duckdb.connections"):
                # dbt would keep the database, and its memory, until the process ends.
                if environment := duck.DuckDBConnectionManager._ENV:
                    environment.close()
                duck.DuckDBConnectionManager.close_all_connections()


def _stage(path: str) -> str:
    """A model's folder: ods, requests, bots, visits, marts or site."""
    return path.partition("/")[0] if "/" in path else "start"


def _cause(problem: object) -> str:
    from hivetrail.engines.hive.connection import hive_cause

    lines = [line for line in str(problem).splitlines() if not _HEADING.fullmatch(line)]
    return hive_cause("\n".join(lines)) if lines else first_line(problem)
