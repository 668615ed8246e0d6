"""The GM screen. Each table is drawn from rules that are declared elsewhere."""
