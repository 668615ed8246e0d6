"""Turn order, maneuvers, and the bookkeeping between turns."""
