"""Dice, tallies, prompts, events and odds. Pure: no I/O, no clock, no ruleset's name."""
