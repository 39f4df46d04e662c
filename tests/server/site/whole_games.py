"""A game of each kind, from the start to a win."""

POP_TEN_SETUP = (
    "4 6 7 3 2 5 1 7 2 5 3 1 4 6 3 7 1 2 6 4 5 7 2 3 1 4 6 5 4 7 1 5 3 6 2 1 5 3 4 6 2 7"
)
WHOLE_GAMES = {
    "pop-out": "4 5 5 3 2 5 2 4 3 5 4 2 p4",
    "standard": "2 3 3 4 4 5 4 5 6 5 5",
    "pop-ten": f"{POP_TEN_SETUP} p7 7 p6 p6 p7 p7 p7 6 p6 7 p5 6 p4 5 p3 p5 3 p6 p3 p4 p5 4 p7 p7 "
    "p6 p5 7 p1 p7 1 p4 7 p3 6 p6 p1 4 p7 3 p3",
    "five-in-a-row": "3 9 4 8 5 9 6 1 7",
    "power-up": "bomb1 bomb2 p1 wall6 5 anvil7 double4 3",
    "anti": "2 3 1 6 7 8 4 5 4 2 3 4 5 1 6",
    "rowtris": "1 2 3 4 5 6 7 8 1 2 1 2 1 2 1",
    "qubic": "1a1 2c2 2b2 3b3 3c3 1d1 4d4",
    "spider": "a4 a5 b4 b5 c4 h2 d4",
}
