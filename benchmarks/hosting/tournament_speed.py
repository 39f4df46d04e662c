"""How long does a round of 500 take to pair, and how far does the projector lag behind play?

python -m benchmarks.hosting.tournament_speed pairing
python -m benchmarks.hosting.tournament_speed projector     in Chromium
"""

import argparse
import asyncio
import random
import shutil
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

from playwright.async_api import async_playwright

from tests.server.live import LiveServer

from .clients import SCRIPT_PLIES, Http, script, seat_two
from .servers import CROWD
from .tournament_clients import Hall, new_id

_BOARDS, _MOVES_A_SECOND, _SECONDS = 100, 50, 20
# Notes when each board's count of plies is first part of a painted frame.
_WATCH = """() => {
  window.painted = [];
  new MutationObserver((changes) => {
    const seen = changes.map(({target}) => [+target.id.slice(6), +target.dataset.plies]);
    requestAnimationFrame(() => setTimeout(() => {
      for (const board of seen) window.painted.push([...board, Date.now() / 1000]);
    }));
  }).observe(document.querySelector("#boards"), {subtree: true, attributeFilter: ["data-plies"]});
}"""


async def bystanders(port: int, until: asyncio.Future[Any]) -> list[float]:
    """The seconds that each move of another game takes meanwhile."""
    http, waits = Http(port), []
    while not until.done():
        seats = await seat_two(http)
        for ply in range(SCRIPT_PLIES):
            move = {"id": new_id(), "type": "move", "version": ply, "move": script(1)[ply]}
            began = time.perf_counter()
            await http.ask(seats[ply % 2].commands, move, seats[ply % 2].secret)
            waits.append(time.perf_counter() - began)
            await asyncio.sleep(0.01)
            if until.done():
                break
    http.close()
    return waits


async def pairing(server: LiveServer) -> None:
    hall = Hall([server.url])
    await hall.open(500, rounds=9)
    script(1)
    quiet = await bystanders(server.port, asyncio.ensure_future(asyncio.sleep(3)))
    took, waits = [], []

    async def timed_round() -> list[dict[str, Any]]:
        began = time.perf_counter()
        matches = await hall.next_round()
        took.append(time.perf_counter() - began)
        return matches

    for _ in range(9):
        paired = asyncio.ensure_future(timed_round())
        waits += await bystanders(server.port, paired)
        for match in await paired:
            await hall.act(match, random.choice(["first", "second"]), type="resign")
    print("Seconds to begin each round of 500:", *(f"{seconds:.2f}" for seconds in took))
    for name, times in (("with no pairing", quiet), ("while rounds are paired", waits)):
        middle, longest = 1000 * statistics.median(times), 1000 * max(times)
        print(f"A move in another game, {name}: median {middle:.1f} ms, longest {longest:.0f} ms")


async def projector(server: LiveServer) -> None:
    hall = Hall([server.url])
    await hall.open(2 * _BOARDS, rounds=1)
    matches, moves = await hall.next_round(), script(1)
    sent: dict[tuple[int, int], float] = {}

    async def play(board: int, began: float) -> None:
        match, http = matches[board], Http(server.port)
        for ply in range(_MOVES_A_SECOND * _SECONDS // _BOARDS):
            await asyncio.sleep(began + (ply * _BOARDS + board) / _MOVES_A_SECOND - time.time())
            move = {"id": new_id(), "type": "move", "version": ply, "move": moves[ply]}
            secret = hall.secrets[match["second" if ply % 2 else "first"]]
            sent[match["match"], ply + 1] = time.time()
            await http.ask(f"/api/rooms/{match['room']}/commands", move, secret)
        http.close()

    async with async_playwright() as playwright:
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = await playwright.chromium.launch(executable_path=program)
        page = await browser.new_page(viewport={"width": 1920, "height": 1080})
        await page.goto(f"{server.url}/tournament/{hall.path.rpartition('/')[2]}/screen")
        await page.locator("#boards svg").nth(_BOARDS - 1).wait_for()
        await page.evaluate(_WATCH)
        began = time.time()
        await asyncio.gather(*(play(board, began) for board in range(_BOARDS)))
        rate = len(sent) / (time.time() - began)
        await asyncio.sleep(3)
        painted = await page.evaluate("window.painted")
    lags = sorted(
        min((at for m, n, at in painted if m == match and n >= plies), default=float("inf")) - when
        for (match, plies), when in sent.items()
    )
    print(f"{len(lags):,} moves on {_BOARDS} boards, at {rate:.0f} a second")
    middle, longest = statistics.median(lags), lags[-1]
    print(f"From sending a move to its paint: median {middle:.2f} s, longest {longest:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["pairing", "projector"])
    measure = {"pairing": pairing, "projector": projector}[parser.parse_args().measure]
    random.seed(1)
    with (
        tempfile.TemporaryDirectory() as folder,
        LiveServer(Path(folder, "games.db"), *CROWD, engine=False) as server,
    ):
        asyncio.run(measure(server))


if __name__ == "__main__":
    main()
