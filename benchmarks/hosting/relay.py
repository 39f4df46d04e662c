"""The yardstick: on the same stack, passes each move to the opponent. It checks and saves nothing.

It ignores the arguments of `fourfold serve`, so that `LiveServer` can run it.
"""

import json
from collections import defaultdict

import uvicorn
from fastapi import FastAPI, WebSocket

from fourfold.server.run import uvicorn_config
from fourfold.server.settings import Settings
from fourfold.server.web.listening import greeting, listen

app = FastAPI()
rooms: defaultdict[str, list[WebSocket]] = defaultdict(list)


@app.get("/healthz")
async def health() -> None:
    pass


@app.websocket("/api/rooms/{room}/socket")
async def relay(socket: WebSocket, room: str) -> None:
    await socket.accept()
    await socket.send_text(await socket.receive_text())
    rooms[room].append(socket)
    async for text in socket.iter_text():
        move = json.loads(text)
        move["version"] += 1
        for other in rooms[room]:
            if other is not socket:
                await other.send_text(json.dumps(move))


if __name__ == "__main__":
    listener = listen("127.0.0.1", 0)
    print(greeting(listener), flush=True)
    uvicorn.Server(uvicorn_config(app, Settings())).run([listener])
