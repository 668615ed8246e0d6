"""Vehicles in a fight."""
