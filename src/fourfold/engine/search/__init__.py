"""The general search, for any variant.

`scores`, `table`, `workspace` and `alpha_beta` are compiled; `searcher` and `deepening` drive them.
"""
