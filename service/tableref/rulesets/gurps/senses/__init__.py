"""Sense rolls."""
