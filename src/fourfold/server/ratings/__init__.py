"""A Glicko-2 rating for each profile in each game, and the leaderboards."""
