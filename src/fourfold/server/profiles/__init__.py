"""What a profile can do: take a name, sign in, gather its games, go on holiday, and leave."""
