"""Finds one person's lines, and erases them."""

import json
import secrets
import time
from collections import Counter
from typing import Any

from hivetrail_parser.chunks import ERASED
from hivetrail_parser.erasures import MINUTE_MS, Erasures, key_of
from hivetrail_parser.text import clean

from hivetrail.build.erasing_rows import RowsOfGoneFiles, by_file
from hivetrail.build.person import Person
from hivetrail.build.run import Run
from hivetrail.engines.interface import Engine
from hivetrail.errors import HivetrailError
from hivetrail.ingest.store.removal import Removal, rewrite_chunk


class Erasing:
    def __init__(self, run: Run, person: Person, engine: Engine) -> None:
        self._run = run
        condition = person.condition(engine)
        rows = list(
            engine.query(
                "select source_file, client_id, account_id, count(*) from int_requests"
                f" where {condition} group by source_file, client_id, account_id"
            ).rows
        )
        stored = {clean(log.name) for log in run.catalog.logs()}
        self.lines_in_place: Counter[str] = Counter()
        for source_file, _, _, count in rows:
            self.lines_in_place.update({} if source_file in stored else {source_file: count})
        names = {person}
        if person.kind == "visitor":  # with its requests from before it had its cookie or signed in
            names |= {Person("visitor", client) for _, client, account, _ in rows if not account}
        self._notes = self._notes_with(names, engine)
        self._removal = Removal(
            run.settings.parser_options([]), {"erasures": self._notes["erasures"]}
        )
        self.stored_lines: Counter[str] = Counter()
        self._files = self._find()
        present = {log.name for log in run.warehouse.logs_in_place()}
        loaded = {name for (name,) in engine.query("select source_file from load_files").rows}
        self.gone = sorted(loaded - stored - present - {None})
        self._rows = self._find_rows(engine, person, condition) if self.gone else {}

    def _find_rows(self, engine: Engine, person: Person, condition: str) -> dict[str, Any]:
        """The dbt vars that take the person out of the rows of logs that are gone."""
        options = self._run.settings.parser_options([]).replace(erasures=self._notes["erasures"])
        rows = RowsOfGoneFiles(engine, self.gone, Erasures(options))
        rejects = rows.rejects()
        self.lines_in_place.update(source_file for source_file, *_ in rejects)
        return {
            "erased_lines": by_file(rows.requests(condition) + rejects),
            "cells_without_erased": rows.cells_without(person.value) if person.kind == "ip" else {},
        }

    def _notes_with(self, names: set[Person], engine: Engine) -> dict[str, Any]:
        notes = self._run.catalog.privacy
        erasures = notes.get("erasures") or {
            "salt": secrets.token_hex(16),
            "until": {},
            "visitor_settings": [],
        }
        now = int(time.time() * 1000)
        future = (
            f"select distinct epoch_ms div {MINUTE_MS} from ods_requests where epoch_ms > {now}"
        )
        minutes = {minute for (minute,) in engine.query(future).rows}
        for key in (key_of(erasures["salt"], *name) for name in names):
            erasures["until"][key] = now
            also_in = erasures.setdefault("also_in", {})
            also_in[key] = sorted(minutes.union(also_in.get(key, [])))
        if any(name.kind == "visitor" for name in names):
            erasures["visitor_settings"] = sorted(
                {*erasures["visitor_settings"], self._run.settings.visitor}
            )
        return notes | {"erasures": erasures}

    def _find(self) -> list[str]:
        """Counts the person's stored lines by log, and returns the chunks to look at."""
        catalog, store, files = self._run.catalog, self._run.loader.store, []
        store.check()
        if store.damaged:
            raise HivetrailError(
                "Some stored lines are damaged, so they cannot be searched; `hivetrail status` "
                "says how to mend that first."
            )
        for chunk in catalog.chunks():
            content = store.content(chunk.file)
            block = self._removal.applied_to(content)
            if count := block.count(ERASED.encode()) - content.block.count(ERASED.encode()):
                self.stored_lines[catalog.name_of(chunk.log_id)] += count
            if block != content.block or content.preface.previous_line:
                files.append(chunk.file)
        return files

    def carry_out(self) -> None:
        """Within the run's transaction, so the lines and the note of the erasure go in together."""
        catalog = self._run.catalog
        for file in self._files:
            rewrite_chunk(catalog, self._run.loader.store, file, self._removal.applied_to)
        catalog.record("privacy", self._notes)
        catalog.set_facts(has_removed="yes", erased_rows=json.dumps(self._rows))
        catalog.set_facts(erased_by=self._run.way_of_reading())  # every chunk has been searched
