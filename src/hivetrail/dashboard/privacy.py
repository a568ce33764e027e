"""How the report shows text. The tables' names are scrubbed already, and settings are not."""

from hivetrail_parser.scrubbing import scrub

from hivetrail.terminal import inert

SHOWN_LENGTH = 160


def masked(text: str) -> str:
    """Without addresses, secrets or anything invisible, and of bounded length."""
    text = inert(scrub(text[: SHOWN_LENGTH * 4]))
    return text if len(text) <= SHOWN_LENGTH else f"{text[: SHOWN_LENGTH - 1]}…"
