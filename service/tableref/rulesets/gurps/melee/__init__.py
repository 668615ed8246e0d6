"""Blows, feints, slams and sweeps."""
