"""Explosions, their fragments, and stun grenades."""
