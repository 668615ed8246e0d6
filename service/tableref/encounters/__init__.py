"""Fights that the service keeps: their state, log, tokens and stores."""
