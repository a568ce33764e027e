"""Finds which lines of a file the site already holds."""
