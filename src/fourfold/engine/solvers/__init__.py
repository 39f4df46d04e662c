"""Searches, books and proofs that prove a value and never estimate one."""
