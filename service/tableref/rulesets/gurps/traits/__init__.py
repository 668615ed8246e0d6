"""Advantages and disadvantages. Each is declared only here, and hooks into the rules."""
