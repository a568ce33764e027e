"""Keeps the raw lines in the site, as compressed chunks."""
