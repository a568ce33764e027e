"""Messages and progress, on standard error."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Control characters, and the marks that reverse the direction of text.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA = re.compile(r"\s*[=+@＝＋－＠-]|[\t\r]")

Advance = Callable[[float], None]


def inert(text: str) -> str:
    """Text that cannot drive a terminal."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def inert_json(text: str) -> str:
    """The same for JSON, which has its control characters escaped already."""
    if text.isascii() and "\x7f" not in text:
        return text
    return re.sub("[\x7f-\x9f\u202a-\u202e\u2066-\u2069]", lambda c: f"\\u{ord(c[0]):04x}", text)


def not_a_formula(text: str) -> str:
    """A spreadsheet would run text that starts like one."""
    return f"'{text}" if _FORMULA.match(text) else text


def say(message: str) -> None:
    print(inert(message), file=sys.stderr)


def show(result: str) -> None:
    print(inert(result))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def progress(label: str, total: float | None = None) -> Iterator[Advance]:
    """A bar, or a spinner if there is no total. Off a terminal it shows nothing."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        bars.SpinnerColumn(),
        bars.TextColumn("{task.description}", markup=False),
        *([bars.BarColumn(), bars.TaskProgressColumn()] if total else []),
        bars.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(inert(label), total=total)
        yield lambda amount: bar.advance(task, amount)
