"""What syslog and container runtimes put around a log line."""

import json
import re
from collections.abc import Iterator

_ISO = r"\d{4}-\d\d-\d\dT[\d:.]{8,20}(?:Z|[+-]\d\d:?\d\d)"
_WORD = r"\S{1,255}"
_PREFIX = re.compile(
    "|".join(
        (
            rf"{_ISO} std(?:out|err) F ",  # containerd and CRI-O
            rf"<\d{{1,3}}>1 (?:{_WORD} ){{5}}(?:-|(?:\[[^\]]*\])+) \ufeff?",  # RFC 5424
            rf"(?:<\d{{1,3}}>)?(?:[A-Z][a-z]{{2}} [ \d]?\d [\d:.]{{8,15}}|{_ISO}) "
            rf"(?:{_WORD} )?[\w./-]{{1,64}}(?:\[\d{{1,9}}\])?: ",  # RFC 3164, rsyslog, journalctl
            rf"[\w.-]{{1,128}} {{1,64}}\| (?:{_ISO} )?",  # docker compose logs
            rf"\[pod/{_WORD}\] (?:{_ISO} )?",  # kubectl logs --prefix
        )
    )
)
_TIMESTAMP = re.compile(rf"{_ISO} ")


def readings(line: str) -> Iterator[str]:
    """The texts to try for a line, the likeliest first."""
    if line.startswith('{"log":'):  # Docker's json-file driver
        try:
            yield str(json.loads(line)["log"]).rstrip("\r\n")
        except (ValueError, RecursionError):
            yield line
    elif prefix := _PREFIX.match(line):
        yield line[prefix.end() :]
        yield line
    else:
        yield line
        # `docker logs --timestamps`. A load balancer's own lines start like this too.
        if stamp := _TIMESTAMP.match(line):
            yield line[stamp.end() :]
