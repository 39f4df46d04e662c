"""Word that it is your turn, by Web Push and by mail, and moves that come back by mail."""
