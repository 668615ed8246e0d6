"""Conditions: pain, paralysis, fire and all else that befalls a combatant for a time."""
