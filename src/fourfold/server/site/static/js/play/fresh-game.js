// A board against the computer before the visitor's first move. Until then there is no room.

import { t } from "../page/language.js";
import { computerCard, yourCard } from "./scene.js";

/** @import { Game } from "./scene.js" */

/** @implements {Game} */
export class FreshGame {
  /** @type {"computer"} */
  mode = "computer";
  #position;
  #side;
  #begin;

  /**
   * @param {Api.Position} position
   * @param {Api.Player} side
   * @param {() => Promise<Game | undefined>} begin makes the room, unless the visitor moves on
   */
  constructor(position, side, begin) {
    this.#position = position;
    this.#side = side;
    this.#begin = begin;
  }

  /**
   * @param {string} level
   * @param {Record<"newGame" | "hint", () => unknown>} ways
   * @returns {import("./scene.js").Scene}
   */
  scene(level, { newGame, hint }) {
    const [position, side] = [this.#position, this.#side];
    const [you, computer] = [yourCard(side), computerCard(level)];
    const actions = [
      { label: t("Hint"), run: hint, disabled: Boolean(position.outcome) },
      { label: t("New game"), run: newGame },
    ];
    return {
      position,
      level,
      outcome: position.outcome,
      phase: position.outcome ? "after" : "before",
      sides: [side],
      players:
        side === "first" ? { first: you, second: computer } : { first: computer, second: you },
      actions: position.moves.length || position.start ? actions : [],
    };
  }

  /** @param {Api.LegalMove} move */
  async play(move) {
    await (await this.#begin())?.play(move);
  }

  async fill() {
    await (await this.#begin())?.fill();
  }

  close() {}
}
