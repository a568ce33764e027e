"""`hivetrail snippet`."""

import json
from pathlib import Path

from hivetrail.cli.options import DEFAULT_SITE, SiteOption, site_at
from hivetrail.terminal import show


def snippet(site: SiteOption = DEFAULT_SITE) -> None:
    """Print the script that reports cached pages, route changes and events to the log."""
    from hivetrail.settings.file import read_settings

    source = Path(__file__).with_name("snippet.js").read_text("utf-8")
    lines = (line.strip() for line in source.splitlines())
    code = "".join(line for line in lines if not line.startswith("//"))
    path = json.dumps(read_settings(site_at(site)).beacon_path)
    show(f"<script>{code.replace('BEACON_PATH', path)}</script>")
