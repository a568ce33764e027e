"""Stores each line of a log once, however often and in whatever form it is loaded.

A *chunk* is a compressed file of consecutive lines, which is never changed. A *span* is some
consecutive lines of a chunk. A *log* is a list of spans, so two logs can share stored lines.
`loader` reads a file through `inputs`, asks `overlap` which of its lines are stored already, and
gives the others to `store`.
"""
