"""Searches that prove a value and never estimate one, and the writing of proofs."""
