"""What the commands share: their arguments, and safe ways to print."""
