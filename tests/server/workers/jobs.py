"""Jobs for the tests of the pool."""

import itertools
import os
import time

from fourfold import Game
from fourfold.server.workers.child import emit, unwanted


def count():
    for number in itertools.count():
        yield number
        time.sleep(0.001)


def search_until_unwanted():
    emit("begun")
    while not unwanted.is_set():
        time.sleep(0.001)


def hang():
    emit("begun")
    time.sleep(600)


def misplay():
    Game("standard", "9")


def niceness():
    return os.nice(0)
