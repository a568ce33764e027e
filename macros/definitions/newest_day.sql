{#- The newest day of real traffic. It passes over days in the future, and over a few stray lines after a gap,
    as from a server with a wrong clock. Expiry and the dashboard both use it.

    `days` has pairs of a day and its count of lines or views, in order. Days are ordinals, and the result
    is one as text, or empty if there is none.

    Counting back from the end, the days are believed once they hold most of the traffic, or enough:
    for the dashboard a tenth of a usual day's, and at least 3. Expiry cannot be undone, so it wants a
    whole usual day's, and at least 100, or 20 over three days. From there on, the days count up to the next gap.
    For 100 views a day until 9 February and then 2 on 1 June, it is 9 February. -#}
{% macro newest_real_day(days, today, is_for_expiry=false) -%}
    {%- set past = days | selectattr(0, 'le', today + 1) | list -%}
    {%- set counts, gaps = past | map('last') | list, [] -%}
    {%- for day, _ in past -%}
        {%- do gaps.append(day - loop.previtem[0]) if not loop.first -%}
    {%- endfor -%}
    {%- set usual = (counts | sort)[counts | length // 2] if counts else 0 -%}
    {%- set usual_gap = (gaps | sort)[gaps | length // 2] if gaps | length >= 10 else 1 -%}
    {%- set longest_gap = usual_gap if is_for_expiry else 7 -%}
    {%- set total, seen, believed = counts | sum, [0], [] -%}
    {%- for count in counts | reverse if not believed -%}
        {%- do seen.append(seen[-1] + count) -%}
        {%- set enough = [usual, 20 if seen | length > 3 else 100] | max if is_for_expiry else [[usual / 10, 3] | max, counts | max] | min -%}
        {%- do believed.append(counts | length - seen | length + 1) if seen[-1] * 2 > total or seen[-1] >= enough -%}
    {%- endfor -%}
    {%- for place in range(believed[0] if believed else 0, counts | length) if place == gaps | length or gaps[place] > longest_gap -%}
        {{ past[place][0] if loop.first }}
    {%- endfor -%}
{%- endmacro %}
