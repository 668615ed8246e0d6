"""Hiding and searching."""
