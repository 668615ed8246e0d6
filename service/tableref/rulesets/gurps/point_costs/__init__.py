"""What Charisma and techniques cost."""
