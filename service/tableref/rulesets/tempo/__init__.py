"""Tempo: a modern-day system in which every action costs initiative points."""
