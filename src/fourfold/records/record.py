"""One game with what is known about it, and its text."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from fourfold.game import Game, check_type
from fourfold.language import t, tc
from fourfold.records import syntax
from fourfold.rules import Outcome, Player
from fourfold.rules.errors import FourfoldError, quoted
from fourfold.rules.wording import because, result_sentence

# How a game can end before the rules end it, with the words that follow "Red wins" or "Draw".
EARLY_ENDINGS = {
    "resignation": because("by resignation", t("{loser} resigned.")),
    "agreement": because("by agreement", t("The players agreed on the result.")),
    "timeout": because("on time", t("Time ran out.")),
    "abandonment": because("by abandonment", t("The game was abandoned.")),
    "unstated": "",
}
_LINE_WIDTH = 80


class RecordError(FourfoldError):
    """A bad record. Where it was read from text, `line` and `number`, the game's, count from 1."""

    def __init__(self, cause: str, line: int | None = None, number: int | None = None) -> None:
        super().__init__(cause, line, number)
        self.cause = cause
        self.line = line
        self.number = number

    def __str__(self) -> str:
        if self.line is None:
            return self.cause
        where = {"line": self.line, "number": self.number, "cause": self.cause}
        if self.number:
            return tc("a line of a file", "line {line} (game {number}): {cause}", **where)
        return tc("a line of a file", "line {line}: {cause}", **where)


@dataclass(frozen=True)
class Record:
    """`str(record)` is its text. It keeps a copy of the game, so later moves don't change it.

    `tags` are such as First, Second and Date. `comments` go by the number of plies before them.
    `outcome` is the game's own, unless a resignation or the like ended it first.
    """

    game: Game
    tags: Mapping[str, str] = field(default_factory=dict)
    comments: Mapping[int, str] = field(default_factory=dict)
    outcome: Outcome | None = None

    __hash__ = None  # type: ignore[assignment]

    def __post_init__(self) -> None:
        check_type("a record's game", self.game, Game)
        check_type("tags", self.tags, Mapping)
        check_type("comments", self.comments, Mapping)
        checked = {
            "game": self.game.copy(),
            "tags": _checked_tags(self.tags, self.game),
            "comments": _checked_comments(self.comments, len(self.game.moves)),
            "outcome": _checked_outcome(self.outcome, self.game),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    @property
    def result(self) -> str:
        """1-0, 0-1, 1/2-1/2, or * for a game that isn't over."""
        return syntax.RESULTS[self.outcome.winner] if self.outcome else syntax.UNFINISHED

    def status(self) -> str:
        """A sentence that says how the game ended, or who is to do what."""
        if self.outcome is None or self.game.outcome:
            return self.game.status()
        return result_sentence(self.outcome.winner, EARLY_ENDINGS[self.outcome.reason])

    def __str__(self) -> str:
        start = self.game.start
        version = syntax.VERSION if start else syntax.PLAIN_VERSION
        tags = {"Format": f"fourfold {version}", "Rules": self.game.rules}
        tags |= {syntax.START_TAG: start, **self.tags} if start else self.tags
        tags["Result"] = self.result
        if self.outcome:
            tags["Reason"] = self.outcome.reason
        values = {name: syntax.escaped(value, '"') for name, value in tags.items()}
        lines = [*(f'[{name} "{value}"]' for name, value in values.items()), "", ""]
        for word in self._words():
            if lines[-1] and len(lines[-1]) + 1 + len(word) > _LINE_WIDTH:
                lines.append("")
            lines[-1] += f" {word}" if lines[-1] else word
        text = "\n".join(lines) + "\n"
        if len(text) > syntax.MAX_GAME_LENGTH:
            raise RecordError(syntax.TOO_LONG)
        return text

    def _words(self) -> Iterator[str]:
        for ply, word in enumerate([*self.game.moves, self.result]):
            if ply in self.comments:
                yield "{" + syntax.escaped(self.comments[ply], "}") + "}"
            yield word


def _checked_tags(tags: Mapping[str, str], game: Game) -> dict[str, str]:
    checked: dict[str, str] = {}
    for written, value in tags.items():
        if not isinstance(written, str) or not syntax.TAG_NAME.fullmatch(written):
            raise RecordError(f"a tag's name is one short word, not {quoted(written)}")
        name = syntax.tag_name(written)
        if name in syntax.DERIVED_TAGS or (name.upper() == syntax.START_TAG and game.start):
            raise RecordError(f"the {name} tag comes from the record's game and outcome")
        if name in checked:
            raise RecordError(f"the {name} tag is given twice")
        if not isinstance(value, str):
            raise RecordError(f"the {name} tag takes text, not {type(value).__name__}")
        checked[name] = value
    return checked


def _checked_comments(comments: Mapping[int, str], plies: int) -> dict[int, str]:
    for ply, text in comments.items():
        if ply not in range(plies + 1) or not isinstance(text, str):
            raise RecordError(f"a comment is text after ply 0 to {plies}; {quoted(ply)} is not")
    return {int(ply): text for ply, text in sorted(comments.items()) if text}


def _checked_outcome(outcome: Outcome | None, game: Game) -> Outcome | None:
    if outcome is None:
        return game.outcome
    check_type("an outcome", outcome, Outcome)
    if outcome.winner not in (*Player, None):
        raise RecordError(f'a winner is "first", "second" or None, not {quoted(outcome.winner)}')
    if game.outcome:
        if outcome.winner != game.outcome.winner:
            stated = syntax.RESULTS[outcome.winner]
            raise RecordError(
                t(
                    "the result is {result}, but the moves say: {status}",
                    result=stated,
                    status=game.status(),
                )
            )
        return game.outcome
    if outcome.reason not in EARLY_ENDINGS:
        *most, last = EARLY_ENDINGS
        raise RecordError(
            t(
                "the moves don't finish the game, so the reason is {most} or {last}, not {reason}",
                most=", ".join(most),
                last=last,
                reason=quoted(outcome.reason),
            )
        )
    if outcome.reason == "resignation" and outcome.winner is None:
        raise RecordError(t("a resignation needs a winner"))
    return Outcome(outcome.winner and Player(outcome.winner), outcome.reason)
