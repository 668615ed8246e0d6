"""Where encounters are kept: one interface, over Redis or SQLite."""
