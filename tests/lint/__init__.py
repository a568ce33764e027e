"""What sqlfluff needs to render the dashboard's queries."""

from datetime import date, datetime

from hivetrail.dashboard.definitions import macros
from hivetrail.dashboard.selection import Period
from hivetrail.hql.syntax import literal

SQLFLUFF_JINJA_FILTERS = {"literal": literal}
hivetrail = macros()
period = Period(date(2025, 3, 1), date(2025, 3, 30), datetime(2025, 3, 30, 5))
