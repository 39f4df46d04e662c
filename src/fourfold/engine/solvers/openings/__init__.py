"""Opening books: the value of every position in the first plies of a game."""
