"""Swiss and round-robin tournaments, whose games are rooms."""
