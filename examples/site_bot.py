"""A bot that plays on a Fourfold site through its API, against a level or a person.

python examples/site_bot.py http://127.0.0.1:8000 easy      plays the site's computer
python examples/site_bot.py http://127.0.0.1:8000 K7QX      accepts an invitation's code
"""

import json
import random
import secrets
import sys
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from fourfold import Game

LEVELS = ("easy", "medium", "hard", "best")
ATTEMPTS = 30


def choose(game: Game) -> str:
    """Win at once if possible; otherwise avoid the moves that lose at once or let the other win."""
    me = game.turn

    def worth(move: str, plies: int = 2) -> int:
        game.play(move)
        if game.outcome:
            value = 0 if game.outcome.winner is None else 1 if game.outcome.winner is me else -1
        elif plies > 1:
            best = max if game.turn is me else min
            value = best(worth(reply, plies - 1) for reply in game.legal_moves())
        else:
            value = 0
        game.undo()
        return value

    return max(game.legal_moves(), key=lambda move: (worth(move), random.random()))


def call(url: str, body: dict[str, Any] | None = None, secret: str = "") -> Any:
    request = Request(url, json.dumps(body).encode() if body else None)
    request.add_header("Content-Type", "application/json")
    if secret:
        request.add_header("Authorization", f"Bearer {secret}")
    for _ in range(ATTEMPTS):  # a repeat is safe, since each body has an id
        try:
            with urlopen(request, timeout=30) as answer:
                return json.load(answer)
        except HTTPError as error:
            if error.code < 500 and error.code != 429:
                refusal = json.load(error)
                # If the room has moved on, the refusal shows it as it is now.
                return refusal["snapshot"] if error.code == 409 else sys.exit(refusal["reason"])
        except (OSError, HTTPException):
            pass  # the server may be restarting
        time.sleep(1)
    sys.exit(f"No answer from {request.host}")


def play(site: str, opponent: str) -> None:
    me = {"id": secrets.token_hex(), "name": "Bot"}
    if opponent in LEVELS:
        seat = call(f"{site}/api/rooms", me | {"opponent": opponent, "side": "random"})
    else:
        seat = call(f"{site}/api/join", me | {"code": opponent})
    room, secret = f"{site}/api/rooms/{seat['room']}", seat["secret"]
    now = call(room, secret=secret)
    while now["outcome"] is None:
        if now["turn"] == now["seat"]:
            move = choose(Game(now["rules"], now["moves"]))
            command = {"id": secrets.token_hex(), "type": "move", "version": now["version"]}
            now = call(f"{room}/commands", command | {"move": move}, secret)
        else:
            time.sleep(0.2)  # the room's WebSocket would push each change instead
            now = call(room, secret=secret)
    print(" ".join(now["moves"]))
    print(f"The bot played {now['seat']}. Winner: {now['outcome']['winner'] or 'nobody'}.")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    play(sys.argv[1].rstrip("/"), sys.argv[2])
