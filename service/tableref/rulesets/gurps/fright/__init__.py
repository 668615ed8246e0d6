"""Fright Checks: their modifiers, their table, and what its rows do over time."""
