"""The exact solver for Standard's rules, at every size and length of line."""
