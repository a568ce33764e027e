"""The script that Hive runs through TRANSFORM. It is `__main__.py` in the parser archive.

    python3 hivetrail-parser-HASH.zip JOB < lines > rows

JOB is percent-encoded JSON, so that no setting can become a second argument.
"""

import gc
import json
import sys
from urllib.parse import unquote

from hivetrail_parser.batch import Parser
from hivetrail_parser.options import Options
from hivetrail_parser.stream import transform


def main() -> None:
    job = json.loads(unquote(sys.argv[1]))
    parser = Parser(Options(**job["options"]))
    gc.disable()  # rows hold no cycles, and collecting takes a third of the time
    transform(parser, job, sys.stdin.buffer, sys.stdout.buffer)


if __name__ == "__main__":
    main()
