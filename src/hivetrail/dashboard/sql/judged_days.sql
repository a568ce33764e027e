select
    dt,
    why_not
from int_judged_days
where dt between '{{ first }}' and '{{ last }}'
