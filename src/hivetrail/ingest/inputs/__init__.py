"""Finds the files to load, and reads them."""
