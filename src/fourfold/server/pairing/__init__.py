"""Quick pairing: pick a game and a pace, and get someone near your rating."""
