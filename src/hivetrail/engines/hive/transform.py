"""Whether a server lets queries run scripts."""

import re

from hivetrail.engines.hive.connection import Session
from hivetrail.errors import QueryError


def _setting(session: Session, name: str) -> str:
    return "".join(line for (line,) in session.execute(f"set {name}").rows).partition("=")[2]


def transform_refusal(session: Session) -> str | None:
    """What forbids them, in words that follow "TRANSFORM is"."""
    # LLAP's daemons run no scripts. In its other modes Hive gives such a task a container.
    in_llap = _setting(session, "hive.execution.mode") == "llap"
    if in_llap and _setting(session, "hive.llap.execution.mode") == "only":
        return "forbidden by LLAP alone (hive.llap.execution.mode is `only`; `all` would allow it)"
    has_hook = "DisallowTransform" in _setting(session, "hive.exec.pre.hooks")
    if not has_hook and _setting(session, "hive.security.authorization.enabled") != "true":
        return None
    try:
        list(session.execute("select transform(1) using 'cat' as one").rows)
    except QueryError as error:
        if re.search("(?i)transform clause|disallow|permission denied", str(error)):
            return "forbidden by the server's authorizer"
        raise
    return None
