"""Armies on the move, listening, and what traits and techniques cost."""
