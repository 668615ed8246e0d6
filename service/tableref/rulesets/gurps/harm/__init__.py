"""From damage dice to injury, and all that injury does."""
