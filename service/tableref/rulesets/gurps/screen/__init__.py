"""Tables that round out a GM screen, drawn from rules that are declared elsewhere."""
