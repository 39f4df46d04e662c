"""Turns what the engine proves into proofs that can be checked without it."""
