"""A bot that plays on a Fourfold site through its API, against a level or a person.

python examples/site_bot.py http://127.0.0.1:8000 easy      plays the site's computer
python examples/site_bot.py http://127.0.0.1:8000 K7QX      accepts an invitation's code
python examples/site_bot.py http://127.0.0.1:8000 lobby     stands by, and takes every challenge

For the lobby, set BOT_NAME and BOT_PASSWORD. The first run makes its profile.
"""

import json
import os
import random
import secrets
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from fourfold import Game

LEVELS = ("easy", "medium", "hard", "best")
ATTEMPTS = 30
GAMES_AT_ONCE = 20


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


class RefusedError(Exception):
    """The site said no; `refusal` has its `error`, its `reason` and perhaps a `snapshot`."""

    def __init__(self, refusal: dict[str, Any]) -> None:
        super().__init__(refusal["reason"])
        self.refusal = refusal


def call(url: str, body: dict[str, Any] | None = None, secret: str = "", token: str = "") -> Any:
    request = Request(url, json.dumps(body).encode() if body else None)
    request.add_header("Content-Type", "application/json")
    if secret:
        request.add_header("Authorization", f"Bearer {secret}")
    if token:
        request.add_header("Fourfold-Profile", token)
    for _ in range(ATTEMPTS):  # a repeat is safe, since each body has an id
        try:
            with urlopen(request, timeout=30) as answer:
                return json.load(answer)
        except HTTPError as error:
            if error.code < 500 and error.code != 429:
                refusal = json.load(error)
                if refusal["snapshot"]:  # the room has moved on, and this is how it is now
                    return refusal["snapshot"]
                raise RefusedError(refusal) from None
        except (OSError, HTTPException):
            pass  # the server may be restarting
        time.sleep(1)
    sys.exit(f"No answer from {request.host}")


def chosen_move(now: dict[str, Any]) -> dict[str, Any]:
    game = Game(now["rules"], now["moves"], start=now["position"]["start"])
    move = choose(game)
    return {"id": secrets.token_hex(), "type": "move", "version": now["version"], "move": move}


def play(site: str, opponent: str) -> None:
    me = {"id": secrets.token_hex(), "name": "Bot"}
    if opponent in LEVELS:
        seat = call(f"{site}/api/rooms", me | {"opponent": opponent, "side": "random"})
    else:
        seat = call(f"{site}/api/join", me | {"code": opponent})
    room, secret = f"{site}/api/rooms/{seat['room']}", seat["secret"]
    now = call(room, secret=secret)
    while now["status"] == "playing":
        if now["turn"] == now["seat"]:
            now = call(f"{room}/commands", chosen_move(now), secret)
        else:
            time.sleep(0.2)  # the room's WebSocket would push each change instead
            now = call(room, secret=secret)
    winner = now["outcome"] and now["outcome"]["winner"]
    print(" ".join(now["moves"]))
    print(f"The bot played {now['seat']}. Winner: {winner or 'nobody'}.")


def sign_in(site: str, name: str, password: str) -> str:
    credentials = {"name": name, "password": password}
    try:
        return str(call(f"{site}/api/profiles", credentials | {"bot": True})["token"])
    except RefusedError as refused:
        if refused.refusal["error"] not in ("name-taken", "turned-off"):
            raise
    return str(call(f"{site}/api/sign-in", credentials)["token"])


def attend(site: str, room: str, token: str) -> None:
    """Plays a game over its socket, which also shows the opponent that the bot is there."""
    address = f"{site.replace('http', 'ws', 1)}/api/rooms/{room}/socket"
    headers, answered = {"Fourfold-Profile": token}, None
    with suppress(OSError, WebSocketException), connect(address, additional_headers=headers) as ws:
        ws.send(json.dumps({"secret": "profile"}))
        for text in ws:
            now = json.loads(text).get("snapshot")
            if now and (now["status"] != "playing" or now["version"] != answered):
                if now["status"] == "playing" and now["turn"] == now["seat"]:
                    answered = now["version"]
                    ws.send(json.dumps(chosen_move(now)))
                elif now["status"] != "playing" or now["away_allowance"] is None:
                    return  # it is over, or a daily game that can wait


def stand_by(site: str, token: str) -> None:
    """Takes each challenge and rematch, and picks up any game that has no socket."""
    attended: dict[str, Any] = {}
    with ThreadPoolExecutor(GAMES_AT_ONCE) as threads:
        while True:
            attended = {room: job for room, job in attended.items() if not job.done()}
            for game in call(f"{site}/api/games", {"seats": [], "profile": True}, token=token):
                room, asked = game["room"], {"id": secrets.token_hex()}
                if room in attended or len(attended) >= GAMES_AT_ONCE:
                    continue
                with suppress(RefusedError):  # it may have been withdrawn
                    if game["challenge"]:
                        call(
                            f"{site}/api/join", asked | {"challenge": game["challenge"]}, "", token
                        )
                    elif game["offer"] == "rematch":
                        rematch = asked | {"type": "offer", "kind": "rematch"}
                        call(f"{site}/api/rooms/{room}/commands", rematch, "profile", token)
                    elif game["turn"] == game["seat"] or not game["daily"]:
                        attended[room] = threads.submit(attend, site, room, token)
            time.sleep(1)


def main(site: str, opponent: str) -> None:
    if opponent != "lobby":
        return play(site, opponent)
    if not {"BOT_NAME", "BOT_PASSWORD"} <= os.environ.keys():
        sys.exit("Set BOT_NAME and BOT_PASSWORD first.")
    stand_by(site, sign_in(site, os.environ["BOT_NAME"], os.environ["BOT_PASSWORD"]))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        main(sys.argv[1].rstrip("/"), sys.argv[2])
    except RefusedError as refused:
        sys.exit(str(refused))
