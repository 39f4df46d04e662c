"""Analysis, reviews and hints for the site. Games go first: these have workers of their own."""
