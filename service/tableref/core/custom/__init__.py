"""Custom rules: a table's own rules, which come as data in `rules.custom`."""
