select
    min(requested_at) as begins,
    max(requested_at) as ends
from ods_requests
where dt in ('{{ first }}', '{{ last }}')
