"""What every other rule stands on: success rolls, skills, postures, limbs and weapons."""
