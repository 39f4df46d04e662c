"""Power Up: each player has an Anvil, a Bomb, a Wall and a Double, for use once a game."""

from typing import NamedTuple

from fourfold.language import t, tc
from fourfold.rules import (
    DROP,
    ONGOING,
    POP,
    Bits,
    Control,
    Disc,
    Effect,
    Example,
    Grid,
    Known,
    Move,
    MoveKind,
    Passage,
    Place,
    Remembered,
    Remove,
    Size,
    State,
    Trait,
    TrayDisc,
    Variant,
    declares,
    judge,
)
from fourfold.rules.bits import indexes
from fourfold.rules.manual import DROPPING, ENDLESS_DISCS, line_wins
from fourfold.rules.outcome import PLAYERS

# A power's number is also the shift of its moves. `memo` has a bit for each power that a player
# has used, and above those the power whose second ply is due:
#
#     bits 10-8: pending    7-4: used by second    3-0: used by first
PLAIN, ANVIL, BOMB, WALL, DOUBLE = range(5)
POP_SHIFT = 5
PENDING_SHIFT = 8
USED_BITS = (1 << PENDING_SHIFT) - 1


def used_bit(player: int, power: int) -> int:
    return 1 << (4 * player + power - 1)


def pending(state: State) -> int:
    return state.memo >> PENDING_SHIFT


@declares(Trait.POWER_DISCS, on=Grid)
class PowerUpRules(NamedTuple):
    board: Grid

    def moves(self, state: State) -> Bits:
        board, due = self.board, pending(state)
        drops = board.open_columns(state.occupied())
        if due == BOMB:
            return (state.other & board.floor) << POP_SHIFT
        if due == WALL:
            return drops & ~board.feet(board.threats(state.own, board.landings(state.occupied())))
        moves = drops
        if due == PLAIN:
            for power in range(ANVIL, DOUBLE + 1):
                if not state.memo & used_bit(state.turn, power):
                    moves |= drops << power
        return moves

    def play(self, state: State, move: Bits) -> State:
        board, used = self.board, state.memo & USED_BITS
        shift = 0
        while not (move >> shift) & board.floor:
            shift += 1
        foot = move >> shift
        if shift == POP_SHIFT:
            after = state.with_discs(board.sunk(state.own, foot), board.sunk(state.other, foot))
            after = after.with_memo(used)
            return after.lost() if board.has_line(after.other) else judge(board, after)
        if shift != PLAIN:
            used |= used_bit(state.turn, shift)
        if shift == ANVIL:
            spared = ~board.columns(foot)
            state = state.with_discs(state.own & spared, state.other & spared)
        after = state.with_disc(board.landing(state.occupied(), foot)).with_memo(used)
        if shift > ANVIL and not board.has_line(after.own):
            unfinished = after.with_memo(used | (shift << PENDING_SHIFT))
            if self.moves(unfinished):
                return unfinished
        return judge(board, after)


def _power(title: str, symbol: str, icon: str, hint: str, label: str, told: str) -> MoveKind:
    name = title.lower()
    return MoveKind(name, Control.TRAY, label, told, (name,), symbol, icon, hint)


POWERS = {
    ANVIL: _power(
        # Translators: Anvil, Bomb, Wall and Double name the power discs, in about six letters.
        t("Anvil"),
        "A",
        "M-22-12H20V-4Q7-3 7 6L15 15H-13L-5 6Q-5-2-13-3Z",
        t("Clears its column and lands on the floor"),
        t("Play the Anvil in column {column}"),
        t("{player} played an Anvil in column {column}."),
    ),
    BOMB: _power(
        t("Bomb"),
        "B",
        "M12 5A15 15 0 1 1-18 5A15 15 0 1 1 12 5M7-7L13-14Q17-19 21-15",
        t("Then pop one of the opponent's discs"),
        t("Play the Bomb in column {column}"),
        t("{player} played a Bomb in column {column}."),
    ),
    WALL: _power(
        t("Wall"),
        "W",
        "M-19-16H19V16H-19ZM-19-5H19M-19 5H19M0-16V-5M-8-5V5M8-5V5M0 5V16",
        t("Then drop a plain disc that doesn't win"),
        t("Play the Wall in column {column}"),
        t("{player} played a Wall in column {column}."),
    ),
    DOUBLE: _power(
        t("Double"),
        "D",
        "M-20-3L-6 13M-6-3L-20 13M3-7A8 8 0 1 1 17-1L3 13H20",
        t("Then drop a plain disc anywhere"),
        t("Play the Double in column {column}"),
        t("{player} played a Double in column {column}."),
    ),
}

_PROMPTS = {
    BOMB: t("Bomb: pop one of the opponent's discs"),
    WALL: t("Wall: drop a plain disc that doesn't make a line"),
    DOUBLE: t("Double: drop a plain disc"),
}
_DUTIES = {
    BOMB: t("after a Bomb you must pop one of the opponent's discs"),
    WALL: t("after a Wall you must drop a plain disc that doesn't make a line"),
    DOUBLE: t("after a Double you must drop a plain disc"),
}


class PowerUp(Variant):
    name = "power-up"
    title = t("Power Up")
    summary = t("Anvil, Bomb, Wall and Double: one use each.")
    known = Known(t("Red wins by starting with the Wall, within 35 moves."), first_wins=True)
    showcase = "4 3 wall5 4 double4 2 anvil6 3"
    menu_order = 5
    aliases = ("connect-four-power-up",)
    known_as = ("Connect Four Power Up",)
    options = (Size("7x6"),)
    kinds = (DROP, *POWERS.values(), POP)
    memo_bits = PENDING_SHIFT + DOUBLE.bit_length()
    why_counters = t("An Anvil clears a column, and a Bomb pops one.")
    rules: PowerUpRules

    def build(self) -> PowerUpRules:
        return PowerUpRules(self.grid())

    def remembered(self) -> list[Remembered]:
        used = [
            Remembered.in_memo(
                f"{player.colour.lower()}-{kind.name}",
                t("{player}'s {power}", player=player.colour, power=kind.title),
                {"unused": tc("a power disc", "Unused"), "used": tc("a power disc", "Used")},
                used_bit(index, power).bit_length() - 1,
            )
            for index, player in enumerate(PLAYERS)
            for power, kind in POWERS.items()
        ]
        due = {"none": PLAIN} | {POWERS[power].name: power for power in _PROMPTS}
        labels = {
            "none": tc("no power disc", "None"),
            **{POWERS[p].name: POWERS[p].title for p in _PROMPTS},
        }
        bits = {name: power << PENDING_SHIFT for name, power in due.items()}
        return [
            *used,
            Remembered(
                "due",
                tc("labels a choice of power disc", "A second move is due after"),
                labels,
                "memo",
                bits,
            ),
        ]

    def flaw(self, state: State) -> str:
        if not pending(state):
            return ""
        power, colour = POWERS[pending(state)], PLAYERS[state.turn].colour
        if state.result != ONGOING:
            return t("no second move can follow a {power} here", power=power.title)
        if not state.memo & used_bit(state.turn, pending(state)):
            return t(
                "{player}'s {power} must be used ({notation}) to be due",
                player=colour,
                power=power.title,
                notation=f"{colour.lower()}-{power.name}=used",
            )
        return ""

    def effects(self, state: State, move: Move) -> list[Effect]:
        if move.kind is not POWERS[ANVIL] or move.column is None:
            return super().effects(state, move)
        crushed = indexes(state.occupied() & self.column_cells(move.column))
        anvil = Disc(PLAYERS[state.turn], move.kind.name)
        return [*map(Remove, crushed), Place(self.geometry.at(move.column, 0), anvil)]

    def prompt(self, state: State) -> str:
        if pending(state):
            return _PROMPTS[pending(state)]
        spent = all(state.memo & used_bit(state.turn, power) for power in POWERS)
        return t("Drop a disc") if spent else t("Drop a disc, or pick a power first")

    def notice(self, state: State, move: Move) -> str:
        after, mover = self.rules.play(state, move.bit), PLAYERS[state.turn]
        if after.result != ONGOING or pending(after):
            return ""
        if move.kind is POWERS[BOMB]:
            return t(
                "{opponent} has no disc in the bottom row, so the Bomb pops nothing.",
                opponent=mover.opponent.colour,
            )
        if move.kind is POWERS[WALL]:
            return t(
                "Every drop would make a line for {player}, so none follows the Wall.",
                player=mover.colour,
            )
        return ""

    def tray(self, state: State) -> list[TrayDisc]:
        return [
            TrayDisc(player, kind, used=bool(state.memo & used_bit(index, power)))
            for index, player in enumerate(PLAYERS)
            for power, kind in POWERS.items()
        ]

    def objection(self, state: State, move: Move) -> str:
        if move.kind is POP and pending(state) != BOMB:
            return t("only a Bomb allows a pop")
        if move.kind is POP and state.own & (move.bit >> POP_SHIFT):
            return t("the bottom disc of column {column} is your own", column=move.target)
        if TrayDisc(PLAYERS[state.turn], move.kind, used=True) in self.tray(state):
            return t("you have used your {power}", power=move.kind.title)
        if due := pending(state):
            room = move.bit & self.rules.board.open_columns(state.occupied())
            if move.kind not in (DROP, POP) or (move.kind is DROP and (room or due == BOMB)):
                return _DUTIES[due]
        return super().objection(state, move)

    def passages(self) -> list[Passage]:
        return [
            DROPPING,
            line_wins(),
            Passage(
                t(
                    "You have four power discs, each for use once a game. One may be played at "
                    "the start of a turn instead of a plain disc, into a column with room. On the "
                    "board it counts as any disc of yours."
                ),
                house=True,
            ),
            Passage(
                t("The Anvil removes every disc in its column and lands on the floor."),
                Example(t("Red's Anvil clears column 4."), "3 4 5 4 3 4", "anvil4"),
                house=True,
            ),
            Passage(
                t(
                    "The Bomb lands; then you must pop one of the opponent's discs out of the "
                    "bottom row. Whoever then has a line wins, and if both do, the opponent."
                ),
                Example(t("After the Bomb, Red pops Yellow's disc."), "3 4 4 5 bomb2", "p4"),
                house=True,
            ),
            Passage(
                t(
                    "The Wall lands; then you must drop a plain disc that doesn't make a line for "
                    "you."
                ),
                house=True,
            ),
            Passage(
                t("The Double lands; then you must drop a plain disc, anywhere."),
                Example(t("A Double and a plain disc win at once."), "1 1 2 2 double3", "4"),
                house=True,
            ),
            Passage(
                t(
                    "A power disc that makes a line wins at once. A second move that can't be "
                    "made is skipped. A turn that ends with a full board and no line is a draw."
                ),
                house=True,
            ),
            ENDLESS_DISCS,
        ]
