"""Haggling, round by round."""
