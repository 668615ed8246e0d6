"""What a combatant is and has. Data only: the rules that read it live elsewhere."""
