"""House rules, as amendments to the rules of the book."""
