"""The processes that search. Only they import Numba."""
