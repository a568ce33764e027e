"""How the report shows text. The tables' names are scrubbed already, and settings are not."""

from hivetrail_parser.scrubbing import scrub

from hivetrail.terminal import inert

SHOWN_LENGTH = 160


def masked(text: str, length: int = SHOWN_LENGTH) -> str:
    """Without addresses, secrets or anything invisible, and of bounded length."""
    text = inert(scrub(text[: length * 4]))
    return text if len(text) <= length else f"{text[: length - 1]}…"
