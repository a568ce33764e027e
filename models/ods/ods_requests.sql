-- One row per readable line.
{{ kept_and_new_lines('request') }}
