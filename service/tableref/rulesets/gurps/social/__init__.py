"""Reactions, Influence, lies and Contacts."""
