"""Qubic: forcing sequences, and the quiet moves that lead to them."""
