"""The interface of a game: `Rules` decide, and a `Variant` presents them to people."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import ClassVar, Protocol

from fourfold.language import Text, joined, t
from fourfold.rules.bits import Bits, indexes
from fourfold.rules.board import Board
from fourfold.rules.display import Counter, Mark, TrayDisc
from fourfold.rules.effects import Disc, Effect, Place, sinking
from fourfold.rules.errors import RulesError
from fourfold.rules.geometry import Geometry, Line, Symmetry
from fourfold.rules.grid import Grid
from fourfold.rules.manual import NUMBER_WORDS, Example, Known, Passage
from fourfold.rules.moves import DROP, Control, Move, MoveKind, all_moves
from fourfold.rules.options import Option
from fourfold.rules.outcome import PLAYERS
from fourfold.rules.remembered import Remembered
from fourfold.rules.state import DRAW, FIRST, ONGOING, SECOND, State
from fourfold.rules.traits import traits_of
from fourfold.rules.wording import because


class Rules(Protocol):
    """A named tuple of a game's parameters. Python runs it as it is; the engine compiles it.

    Two games' rules may compare equal, being tuples: key nothing on them.
    """

    @property
    def board(self) -> Board: ...

    def moves(self, state: State) -> Bits:
        """The legal moves of an ongoing state. There is always at least one."""

    def play(self, state: State, move: Bits) -> State:
        """The state after one legal move. It need not be the opponent's turn."""


class Variant(ABC):
    """One game with its options chosen. The defaults here suit a plain dropping game."""

    name: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]  # one line for menus
    showcase: ClassVar[str] = ""  # moves that lead to the menu's picture
    menu_order: ClassVar[int] = 100
    aliases: ClassVar[tuple[str, ...]] = ()
    known_as: ClassVar[tuple[str, ...]] = ()  # its titles on other sites and boxes
    known: ClassVar[Known | None] = None  # a subclass doesn't inherit it
    options: ClassVar[tuple[Option, ...]] = ()
    kinds: ClassVar[tuple[MoveKind, ...]] = (DROP,)
    has_draws: ClassVar[bool] = True
    repeats: ClassVar[bool] = False  # whether a position can occur twice in one game
    memo_bits: ClassVar[int] = 0  # how many bits of `State.memo` the rules use
    # Whether every move fills one cell, and wins just when it makes a line, and a playable cell
    # stays so until it is filled. A proof's check then skips the replies that ignore a threat.
    # A subclass with its own `build` loses it.
    threats_force: ClassVar[bool] = False
    why_counters: ClassVar[str] = ""  # why a pencil won't do; empty if the board only fills
    falling: ClassVar[bool] = False  # whether a disc played on a cell must rest on its stack

    def __init_subclass__(cls) -> None:
        own = vars(cls)
        cls.known = own.get("known")
        if ("build" in own or "grid" in own) and "threats_force" not in own:
            cls.threats_force = False

    def __init__(self, chosen: Mapping[str, str]) -> None:
        self.settings = {option.name: option.default for option in self.options} | dict(chosen)
        self.rules = self.build()
        gravity = all(kind.control is not Control.CELL for kind in self.kinds)
        self.geometry = Geometry(self.rules.board, gravity, self.falling)
        if gravity and self.geometry.layers > 1:
            raise RulesError(
                f"{self.name} has layers, so a column's number names no stack: "
                "give it kinds = (PLACE,) and falling = True"
            )
        self.traits = traits_of(type(self.rules), type(self.rules.board))
        self.moves = tuple(all_moves(self.kinds, self.geometry))
        self.move_named: dict[str, Move] = {move: move for move in self.moves}
        self.move_of_bit = {move.bit: move for move in self.moves}

    def __repr__(self) -> str:
        return f"<Variant {self.full_name}>"

    @cached_property
    def full_name(self) -> str:
        """The name with every option that is not at its default."""
        changed = (o.name for o in self.options if self.settings[o.name] != o.default)
        return ",".join([self.name, *(f"{name}={self.settings[name]}" for name in changed)])

    def describe_options(self) -> list[str]:
        """Each option that is not at its default, in words for players: "5 in a row"."""
        chosen = ((option, self.settings[option.name]) for option in self.options)
        return [option.describe(value) for option, value in chosen if value != option.default]

    @cached_property
    def full_title(self) -> str:
        """`full_name` for players: "Pop Out, 8x7 board, 5 in a row"."""
        return joined([self.title, *self.describe_options()], ", ")

    @abstractmethod
    def build(self) -> Rules:
        """The rules for `self.settings`. Raises RulesError if those don't go together."""

    @abstractmethod
    def passages(self) -> list[Passage]:
        """The rules in words."""

    def manual(self) -> list[Passage]:
        """The passages, ready to show, with the examples that hold under the chosen options."""
        line = NUMBER_WORDS[self.geometry.line]
        usual = type(self)({})
        return [
            replace(
                passage,
                text=_with_line(passage.text, line),
                example=passage.example if _fits(passage.example, self, usual) else None,
            )
            for passage in self.passages()
        ]

    def grid(self, line: int = 4) -> Grid:
        """The board that the `size` and `line` options ask for."""
        width, height = map(int, self.settings["size"].split("x"))
        line = int(self.settings.get("line", line))
        if line > width:
            raise RulesError(
                t(
                    "a line of {line} needs a width of {line} or more, not {width}",
                    line=line,
                    width=width,
                )
            )
        return Grid.of(width, height, line, len(self.kinds))

    def start(self) -> State:
        return State()

    def remembered(self) -> list[Remembered]:
        """What `memo` and `barred` hold, by name. A position writes the rest as raw numbers."""
        return []

    def lined_players(self, state: State) -> list[int]:
        return [p for p in (FIRST, SECOND) if self.rules.board.has_line(state.discs_of(p))]

    def result_of(self, state: State) -> int:
        """The result of a position that was given, not played. Its `turn` is the last mover's."""
        lined = self.lined_players(state)
        if not lined:
            return ONGOING if self.rules.moves(state.passed()) else DRAW
        # The rules say what a line means: its owner plays on, and they end the game or don't.
        owner = state.passed() if 1 - state.turn in lined else state
        legal = self.rules.moves(owner)
        move = next((move.bit for move in self.moves if move.bit & legal), None)
        return self.rules.play(owner, move).result if move else owner.turn

    def flaw(self, state: State) -> str:
        """Why a position that was given can't be accepted; or ""."""
        pops = any(kind.control is Control.FOOT for kind in self.kinds)
        if state.result != ONGOING and len(self.lined_players(state)) > 1 and not pops:
            cells = self.geometry.cells
            red, yellow = (
                cells[self.geometry.lines_within(state.discs_of(player))[0][0]].name
                for player in (FIRST, SECOND)
            )
            return t(
                "both players have a line: Red's from {red}, and Yellow's from {yellow}",
                red=red,
                yellow=yellow,
            )
        return ""

    def symmetries(self) -> list[Symmetry]:
        """The ways to move the cells that leave a position's value as it is."""
        symmetries = self.geometry.symmetries()
        if self.geometry.gravity:
            return symmetries
        # Rules that favour one side of the board show it in the cells that they allow first.
        first = {move.cell for move in self.moves if move.bit & self.rules.moves(State())}
        return [s for s in symmetries if all(s[c] in first for c in first if c is not None)]

    def effects(self, state: State, move: Move) -> list[Effect]:
        """What a legal move does to the discs, in order."""
        kind = move.kind
        disc = Disc(PLAYERS[state.turn], kind.name if kind.control is Control.TRAY else None)
        if move.cell is not None:
            return [Place(move.cell, disc)]
        if move.column is None:
            return []
        foot = self.geometry.at(move.column, 0)
        stack = state.occupied() & self.column_cells(move.column)
        if kind.control is Control.FOOT:
            return sinking(stack, 1 << foot)
        return [Place(foot + stack.bit_count(), disc)]

    def narrate(self, state: State, move: Move) -> str:
        """What a legal move does, as words that follow the player's name."""
        return move.told

    def notice(self, state: State, move: Move) -> str:
        """A sentence on what the rules skip after a legal move, such as a lost turn; or ""."""
        return ""

    def ends_turn(self, state: State, move: Move) -> bool:
        """Whether a legal move is the last of its turn. The next turn may be the same player's."""
        after = self.rules.play(state, move.bit)
        return after.result != ONGOING or after.turn != state.turn

    def column_cells(self, column: int) -> Bits:
        return ((1 << self.geometry.height) - 1) << self.geometry.at(column, 0)

    def column_number(self, foot: Bits) -> int:
        return self.geometry.cells[foot.bit_length() - 1].column + 1

    def deciding_lines(self, end: State) -> list[Line]:
        """The lines that decided a finished state."""
        return self.geometry.lines_within(end.own) + self.geometry.lines_within(end.other)

    def reason(self, end: State) -> str:
        """Why the rules ended the game."""
        board = self.rules.board
        mine, theirs = board.has_line(end.own), board.has_line(end.other)
        return "double-line" if mine and theirs else "line" if mine or theirs else "full-board"

    def explain(self, end: State) -> str:
        """The reason, as words that follow "Red wins" or "Draw"."""
        line = NUMBER_WORDS[self.geometry.line]
        return {
            "line": because(f"with {line} in a row", t("{winner} has {line} in a row.", line=line)),
            "double-line": because(
                "as the pop gave both sides a line", t("The pop gave both sides a line.")
            ),
            "full-board": because("on a full board", t("The board is full.")),
        }.get(self.reason(end), "")

    def objection(self, state: State, move: Move) -> str:
        """Why an illegal move is illegal. The rules have decided that; this only says it."""
        if move.cell is not None and state.occupied() & move.bit:
            return t("{cell} is taken", cell=move)
        for stack in self.geometry.stacks:
            if move.cell in stack:
                lowest = next(cell for cell in stack if not state.occupied() >> cell & 1)
                if lowest != move.cell:
                    return t(
                        "a disc there would fall to {cell}", cell=self.geometry.cells[lowest].name
                    )
        if move.column is not None:
            column, number = self.column_cells(move.column), move.column + 1
            if move.kind.control is Control.FOOT:
                if not state.occupied() & column:
                    return t("column {column} is empty", column=number)
            elif not column & ~state.occupied():
                return t("column {column} is full", column=number)
        prompt = self.prompt(state)
        english = f"that is not allowed now; {prompt[0].lower()}{prompt[1:]}"
        return t("that is not allowed now. {prompt}", prompt=prompt).worded(english)

    def prompt(self, state: State) -> str:
        """What the player to move is asked to do."""
        return t("Drop a disc") if self.geometry.gravity else t("Place a disc")

    def in_setup(self, state: State) -> bool:
        """Whether the moves now only lay out the board, so that people may leave them to chance."""
        return False

    def marks(self, state: State) -> list[Mark]:
        """Cells to point out in an ongoing state."""
        return [Mark(foot, "barred") for foot in indexes(state.barred)]

    def counters(self, state: State) -> list[Counter]:
        return []

    def tray(self, state: State) -> list[TrayDisc]:
        return []


def _with_line(text: str, line: str) -> str:
    return text.given(line=line) if isinstance(text, Text) else text.replace("{line}", line)


def _fits(example: Example | None, chosen: Variant, usual: Variant) -> bool:
    """Whether an example ends with the same discs and result under both sets of options."""
    if example is None or chosen.settings == usual.settings:
        return True
    ending = _ending(chosen, example)
    return ending is not None and ending == _ending(usual, example)


def _ending(variant: Variant, example: Example) -> object:
    state = variant.start()
    for name in f"{example.moves} {example.move}".split():
        move = variant.move_named.get(name)
        if move is None or state.result != ONGOING or not move.bit & variant.rules.moves(state):
            return None
        state = variant.rules.play(state, move.bit)
    cells = variant.geometry.cells
    discs = [{cells[cell].name for cell in indexes(bits)} for bits in (state.own, state.other)]
    return discs, state.turn, state.result
