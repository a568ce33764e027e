"""Stores each line of a log once, however often and in whatever form it is offered."""
