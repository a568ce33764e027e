{% import 'chosen.jinja' as chosen with context -%}
with chosen_visits as (
    {{ chosen.visits() }}
),

totals as (
    select
        label,
        count(*) as visits,
        sum(case when is_bounce then 1 else 0 end) as bounces,
        {{ hivetrail.outcome_sums() }}
    from
        chosen_visits
            lateral view explode(array({{ chosen.segment_names() }})) all_segments as label
    where label != ''
    group by label
),

{{ chosen.top('visits desc, label', ['label'], ['visits', 'bounces'] + chosen.outcomes) }}
