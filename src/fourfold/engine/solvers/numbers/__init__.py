"""A proof-number search for any game: it grows the proof that looks cheapest, at any depth."""
