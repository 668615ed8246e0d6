"""Chases, round by round."""
