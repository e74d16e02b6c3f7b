"""Turns the table of calls into headers, bindings and documentation."""
