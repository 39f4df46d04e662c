"""Learns an evaluation for any game by self-play."""
