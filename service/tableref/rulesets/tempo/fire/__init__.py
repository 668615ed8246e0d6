"""Shooting: single shots, bursts and suppression, and the actions that prepare them."""
