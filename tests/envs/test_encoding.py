import numpy as np
import pytest

from fourfold import FourfoldError, Game
from fourfold.envs import Encoding
from fourfold.notation import read_rules
from tests.games import NAMES, board, playing


def decoded(planes, geometry):
    """The position, from the documented layout alone: discs, turn, barred columns and memo."""
    me, you = ("first", "second") if planes[0, 0, 3] else ("second", "first")
    discs = {}
    for plane, owner in enumerate((me, you)):
        for down, column in np.argwhere(planes[..., plane]):
            layer, from_top = divmod(down, geometry.height)
            cell = geometry.at(column, geometry.height - 1 - from_top, layer)
            discs[geometry.cells[cell].name] = owner
    assert (planes[..., 3:] == planes[0, 0, 3:]).all()
    barred = sum(1 << geometry.at(column, 0) for column in np.flatnonzero(planes[..., 2].all(0)))
    memo = sum(int(bit) << place for place, bit in enumerate(planes[0, 0, 5:]))
    return discs, bool(planes[0, 0, 4]), barred, memo


@pytest.mark.parametrize("rules", [*NAMES, "five-in-a-row,sides=filled", "anti,size=12x9"])
def test_an_observation_decodes_to_the_position_for_both_players(rules):
    encoding = Encoding(rules)
    for game in playing(rules, seed=1):
        for player in ("first", "second"):
            assert decoded(encoding.observe(game, player), game.variant.geometry) == (
                board(game),
                game.turn == player,
                game.state.barred,
                game.state.memo,
            )
        legal = [encoding.move(action) for action in np.flatnonzero(encoding.mask(game))]
        assert legal == game.legal_moves()


def test_nobody_is_to_move_after_a_repetition():
    game = Game("pop-out", "1 2 p1 p2 1 2 p1 p2")
    assert not any(Encoding().observe(game, side)[..., 4].any() for side in ("first", "second"))


@pytest.mark.parametrize("action", [-1, 15, 2.0, True, "4", None, np.array([1])])
def test_what_is_no_action_is_refused(action):
    with pytest.raises(FourfoldError, match="from 0 to 14"):
        Encoding("pop-out").move(action)


def test_a_game_that_understates_its_memo_is_refused():
    forgetful = type("Forgetful", (type(read_rules("power-up")),), {"memo_bits": 0})({})
    with pytest.raises(FourfoldError, match="memo_bits"):
        Encoding(forgetful).observe(Game(forgetful, "anvil1"))


def test_a_game_or_a_move_of_other_rules_is_refused():
    encoding = Encoding("pop-out")
    for use in (encoding.observe, encoding.mask):
        with pytest.raises(FourfoldError, match="encoding of pop-out, not anti"):
            use(Game("anti"))
    with pytest.raises(FourfoldError, match="no such column"):
        encoding.action("p9")
    with pytest.raises(FourfoldError, match='"first" or "second"'):
        encoding.observe(Game(), 0)
    assert encoding.action("Pop D") == encoding.action("p4")
