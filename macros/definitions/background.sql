{#- A request's path and query, in the form of referrer_url. -#}
{% macro local_url() -%}
    concat(path, coalesce(concat('?', query), ''))
{%- endmacro %}


{% macro parameter_names(query) -%}
    regexp_replace(coalesce({{ query }}, ''), '=[^&]*', '')
{%- endmacro %}


{#- The request before (lag) or after (lead) is another of this shape from the same page, too close
    in time to be a second click. -#}
{% macro comes_with(side) -%}
    (
            {{ side }}(dt) over in_order = dt
            and {{ side }}(referrer_url) over in_order = referrer_url
            and {{ side }}(shape) over in_order = shape
            and {{ side }}(url) over in_order != url
            and abs({{ side }}(epoch_second) over in_order - epoch_second) <= case when is_data then 1 else 0 end
        )
{%- endmacro %}


{#- A page that refers to its own path has been left for another if only the query's values differ,
    or if the query starts with a parameter that people choose. -#}
{% macro is_new_page() -%}
    (
                {{ parameter_names('query') }} = {{ parameter_names("regexp_replace(referrer_url, '^[^?]*[?]?', '')") }}
                or coalesce(query, 'p=') rlike '^(p|page|paged|page_id|pg|start|offset|id|title|cat|category|tag|lang|s|q|query|search|keywords?|sort|order|orderby|filter[^=]*)='
            )
{%- endmacro %}


{#- Two gaps are the same, within this slack or a twentieth. -#}
{% macro is_steady(gap, earlier_gap, slack) -%}
    abs({{ gap }} - ({{ earlier_gap }})) * 20 <= greatest({{ gap }}, {{ slack * 20 }})
{%- endmacro %}
