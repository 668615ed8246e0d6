"""Known spells, one declaration each. Book code imports none of them."""
