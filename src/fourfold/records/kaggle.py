"""An episode of Kaggle's ConnectX, as the JSON that its site and library save."""

import json
from collections.abc import Iterable
from typing import Any

from fourfold.game import Game
from fourfold.language import grouped, t
from fourfold.records.record import Record, RecordError
from fourfold.rules import Outcome, Player
from fourfold.rules.errors import FourfoldError

MAX_EPISODE_LENGTH = 800_000  # characters


def read_episode(lines: Iterable[str]) -> Record:
    """The episode's game. An agent that failed or timed out has lost it."""
    text, length = [], 0
    for line in lines:
        text.append(line)
        if (length := length + len(line) + 1) > MAX_EPISODE_LENGTH:
            raise RecordError(
                t("an episode takes at most {most} characters", most=grouped(MAX_EPISODE_LENGTH))
            )
    try:
        return _record(json.loads("\n".join(text)))
    except json.JSONDecodeError as error:
        raise RecordError(
            t("this JSON is damaged: {cause}", cause=error.msg), error.lineno
        ) from None
    except FourfoldError as error:
        raise RecordError(str(error)) from None
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
        raise RecordError(
            t('this JSON is no ConnectX episode, which has "configuration" and "steps"')
        ) from None


def _record(episode: dict[str, Any]) -> Record:
    shape, steps = episode["configuration"], episode["steps"]
    size = f"{shape.get('columns', 7)}x{shape.get('rows', 6)}"
    game = Game(f"standard,size={size},line={shape.get('inarow', 4)}")
    outcome = None
    for step in steps[1:]:
        if game.turn is None:
            break
        agent = step[list(Player).index(game.turn)]
        status = str(agent.get("status", "")).lower()
        if status.startswith(("invalid", "error", "timeout")):
            reason = "timeout" if status == "timeout" else "abandonment"
            outcome = Outcome(game.turn.opponent, reason)
            break
        game.play(agent["action"] + 1)
    names = (episode.get("info") or {}).get("TeamNames") or []
    return Record(game, dict(zip(("First", "Second"), map(str, names), strict=False)), {}, outcome)
