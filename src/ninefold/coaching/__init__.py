"""Help for a player: find the mistake, give a hint, explain every step."""
