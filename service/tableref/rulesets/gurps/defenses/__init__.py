"""Active defenses. Attacks call `defend`."""
