"""Time passing outside a fight: rest, waking, mending and treatment."""
