"""Compiled search, levels, proofs and books."""
