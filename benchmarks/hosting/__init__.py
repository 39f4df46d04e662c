"""Benchmarks of the server. Each starts its own servers on loopback, and needs Linux."""
