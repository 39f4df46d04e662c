"""A learned evaluation: a small net, in integers. It only guesses, and no proof rests on it.

`inputs` and `scoring` are compiled; `weights` is a net's file, and `library` finds a game's.
"""
