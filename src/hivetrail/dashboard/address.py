"""All that the dashboard shows is in its address, so that reload, Back and sharing work."""

from dataclasses import dataclass, replace
from datetime import date
from urllib.parse import urlencode

from hivetrail.dashboard import filters
from hivetrail.dashboard.filters import Filter
from hivetrail.dashboard.selection import Choice
from hivetrail.dashboard.words import LANGUAGES
from hivetrail.errors import ChoiceError
from hivetrail.settings.schema import ATTRIBUTION_MODELS

PARAMETERS = (
    *("token", "from", "to", "compare", "compare_from", "compare_to", "lang"),
    *("tab", "list", "search", "of", "by", "model"),
)


@dataclass(frozen=True)
class Address:
    """A negated filter has ! after its name, and so reads channel!=search."""

    pairs: tuple[tuple[str, str], ...]
    filter_names: tuple[str, ...] = filters.NAMES

    def get(self, name: str) -> str:
        return next((value for key, value in reversed(self.pairs) if key == name), "")

    def filters(self) -> list[Filter]:
        named = (Filter(k.removesuffix("!"), v, k.endswith("!")) for k, v in self.pairs)
        return list(
            dict.fromkeys(one for one in named if one.name in self.filter_names and one.value)
        )

    def choice(self) -> Choice:
        known = {*PARAMETERS, *self.filter_names}
        if unknown := [key for key, _ in self.pairs if key.removesuffix("!") not in known]:
            raise ChoiceError(
                f"{unknown[0][:40]} is not a filter; use {', '.join(self.filter_names)}."
            )
        first, last, *compared = map(self._day, ("from", "to", "compare_from", "compare_to"))
        return Choice(
            first,
            last,
            language=self.get("lang") if self.get("lang") in LANGUAGES else None,
            filters=self.filters(),
            compare=self.get("compare") or ("range" if any(compared) else "previous"),
            compared_first=compared[0],
            compared_last=compared[1],
            attribution_model=self.get("model")
            if self.get("model") in ATTRIBUTION_MODELS
            else None,
        )

    def _day(self, name: str) -> date | None:
        try:
            return date.fromisoformat(self.get(name)) if self.get(name) else None
        except ValueError:
            raise ChoiceError(f"{name} takes a day such as 2025-03-01.") from None

    def without(self, *names: str) -> "Address":
        return replace(self, pairs=tuple(pair for pair in self.pairs if pair[0] not in names))

    def only(self, *names: str) -> "Address":
        return replace(self, pairs=tuple(pair for pair in self.pairs if pair[0] in names))

    def link(self, changes: dict[str, object] | None = None, path: str = "") -> str:
        """Relative, so that it works under any path. A change to None takes the parameter out."""
        changes = changes or {}
        added = [(key, str(value)) for key, value in changes.items() if value is not None]
        return f"{path}?{urlencode([*self.without(*changes).pairs, *added], safe='!/:')}"

    def link_to_filter(self, name: str, value: str) -> str:
        return self.outside_lists().link({name: value})

    def link_to_list(self, name: str, of: str | None = None, path: str = "") -> str:
        return self.outside_lists().link({"list": name, "of": of}, path)

    def outside_lists(self) -> "Address":
        return self.without("list", "search", "of")

    def link_in_place_of(self, old: Filter, new: Filter | None = None) -> str:
        pairs = [pair for pair in self.pairs if pair != _pair(old)]
        return replace(self, pairs=(*pairs, *([_pair(new)] if new else []))).link()


def _pair(one: Filter) -> tuple[str, str]:
    return one.name + "!" * one.is_negated, one.value
