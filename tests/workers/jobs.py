"""Jobs for the tests of the pool."""

import itertools
import os
import time

from fourfold import Game
from fourfold.workers.child import emit, unwanted


def count():
    for number in itertools.count():
        emit(number)
        if unwanted.wait(0.001):
            return


def hang():
    emit("begun")
    time.sleep(600)


def misplay():
    Game("standard", "9")


def niceness():
    return os.nice(0)
