"""Casting spells: the procedure, which names no spell."""
