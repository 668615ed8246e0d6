"""GURPS Fourth Edition. docs/architecture.md has a map of its packages."""
