"""What clients send to rooms, and what they are shown."""
