"""Turns raw access-log lines into ODS rows.

This package runs on Hive's workers from a zip archive, so it is pure Python 3.10 and imports
nothing from the command line.
"""
