"""Weapon statistics as sheets and books write them."""
