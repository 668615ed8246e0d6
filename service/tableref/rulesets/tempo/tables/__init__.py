"""The tables and modifier lists, made from the data that the rules read."""
