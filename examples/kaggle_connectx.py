"""An agent for Kaggle's ConnectX. With kaggle-environments installed:

kaggle_environments.make("connectx").run([agent, "random"])

Run as a script, it plays a game against chance, on boards in Kaggle's form.
"""

import random
from typing import Any

from fourfold import Engine, Game

ENGINE = Engine()


def agent(observation: Any, configuration: Any) -> int:
    size = f"{configuration['columns']}x{configuration['rows']}"
    rules = f"standard,size={size},line={configuration['inarow']}"
    game = Game.from_board(rules, observation["board"], turn=observation["mark"])
    return int(ENGINE.choose(game, "medium", seed=1)) - 1  # Kaggle counts columns from 0


def main() -> None:
    configuration, board = {"columns": 7, "rows": 6, "inarow": 4}, [0] * 42
    chance, mark = random.Random(1), 1
    while not (game := Game.from_board("standard", board)).outcome:
        if mark == 1:
            column = agent({"board": board, "mark": mark}, configuration)
        else:
            column = chance.choice([column for column in range(7) if not board[column]])
        board[max(cell for cell in range(column, 42, 7) if not board[cell])] = mark
        mark = 3 - mark
    print(game)


if __name__ == "__main__":
    main()
