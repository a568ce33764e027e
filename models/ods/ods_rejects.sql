-- One row per unreadable line.
{{ kept_and_new_lines('rejected') }}
