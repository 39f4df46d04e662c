"""Benchmarks of the learned evaluations, and of the search that uses them."""
