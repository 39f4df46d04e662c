"""Builds the wheel, installs it outside the checkout, and plays the computer on its site."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
PATIENCE = 180  # seconds, enough for a first compile

direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def check_contents(wheel: Path) -> None:
    tracked = subprocess.check_output(["git", "ls-files"], cwd=ROOT / "src", text=True).splitlines()
    with zipfile.ZipFile(wheel) as archive:
        if missing := sorted(set(tracked) - set(archive.namelist())):
            sys.exit(f"The wheel lacks {', '.join(missing)}")
    print(f"{wheel.name} holds all {len(tracked)} files of the package")


def install(wheel: Path, folder: Path) -> Path:
    """With its plain dependencies only, so that a use of a test tool or an extra shows."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    arguments = ["install", "--no-compile", "-c", ROOT / "constraints.txt", wheel]
    subprocess.run([*PIP, "--python", folder / "bin" / "python", *arguments], check=True)
    return folder / "bin" / "fourfold"


def call(url: str, body: dict | None = None, secret: str = "") -> bytes:
    headers = {"Content-Type": "application/json"}
    if secret:
        headers["Authorization"] = f"Bearer {secret}"
    data = None if body is None else json.dumps(body).encode()
    with direct.open(urllib.request.Request(url, data, headers), timeout=30) as answer:
        return answer.read()


def wait_for(what: str, condition) -> None:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        try:
            if condition():
                return
        except OSError:
            pass
        time.sleep(0.2)
    sys.exit(f"Waited {PATIENCE} s for {what}")


def play_the_computer(site: str) -> None:
    wait_for("the first page", lambda: b"Fourfold" in call(site))
    seat = json.loads(call(f"{site}/api/rooms", {"opponent": "easy", "side": "first"}))
    room = f"{site}/api/rooms/{seat['room']}"
    version = json.loads(call(room))["version"]
    move = {"id": "the-first-move", "version": version, "type": "move", "move": "4"}
    call(f"{room}/commands", move, seat["secret"])
    wait_for("the computer's reply", lambda: len(json.loads(call(room))["moves"]) == 2)
    print("The installed wheel serves the site, and the computer replies")


def main(folder: Path) -> None:
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    wheel = next(folder.glob("*.whl"))
    check_contents(wheel)
    command = install(wheel, folder / "venv")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = subprocess.Popen(
        [command, "serve", "--port", str(port), "--database", f"sqlite:///{folder}/site.db"],
        cwd=folder,
        # As under a service account: no compiler or Node, no home, and the plainest locale.
        env={"PATH": os.devnull, "HOME": os.devnull, "LANG": "C"},
    )
    try:
        play_the_computer(f"http://127.0.0.1:{port}")
    finally:
        server.terminate()
        server.wait(30)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
