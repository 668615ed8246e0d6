"""Armies: marches, and what follows a battle."""
