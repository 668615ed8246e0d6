"""GURPS Fourth Edition. Only `house` knows of the house rules."""
