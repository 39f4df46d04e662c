"""A message that is put together from kept parts says what one written afresh would."""

import json
from contextvars import copy_context

import pytest

from fourfold import Game
from fourfold.server.rooms.position import describe
from fourfold.server.web import language
from tests.games import NAMES


@pytest.mark.parametrize("rules", NAMES)
def test_a_position_reads_the_same_and_in_each_readers_language(rules):
    game = Game(rules)
    for _ in range(5):
        game.play(game.legal_moves()[0])
    position = describe(game)

    def last_move_in(code):
        language._language.set(code)
        written = json.loads(position.as_json())
        assert written == position.model_dump(mode="json")
        return written["recent"][-1]["sentence"]

    english, dutch, again = (copy_context().run(last_move_in, c) for c in ("en", "nl", "en"))
    assert english == again != dutch
