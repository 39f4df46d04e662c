"""Who is asking: a guest or a named profile, known by a token. What they own is in `profiles`."""
