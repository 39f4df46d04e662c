"""Every finished game, kept under a link of its own."""
