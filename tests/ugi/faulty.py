"""A UGI program that plays the first column, or commits the fault that its argument names."""

import sys
import time

fault = sys.argv[1]
for line in sys.stdin:
    command = line.split()[0]
    if command == "go":
        while fault == "flood":
            sys.stdout.write("info string " + "x" * 100_000)
        if fault == "hang":
            time.sleep(30)
        if fault == "die":
            break
    elif command == "quit":
        break
    move = "9" if fault == "illegal" else "a"
    if answer := {"ugi": "ugiok", "isready": "readyok", "go": f"bestmove {move}"}.get(command):
        print(answer, flush=True)
