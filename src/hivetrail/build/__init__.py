"""Brings the tables up to date: what is out of date, running dbt, and the checks after it."""
