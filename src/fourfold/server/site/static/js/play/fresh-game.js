// A board against the computer before the visitor's first move. Until then there is no room.

import { computerCard, yourCard } from "./scene.js";

/** @import { Game } from "./scene.js" */

/** @implements {Game} */
export class FreshGame {
  /** @type {"computer"} */
  mode = "computer";
  #position;
  #begin;

  /**
   * @param {Api.Position} position
   * @param {() => Promise<Game | undefined>} begin makes the room, unless the visitor moves on
   */
  constructor(position, begin) {
    this.#position = position;
    this.#begin = begin;
  }

  /**
   * @param {Api.Player} side
   * @param {string} level
   * @param {() => unknown} newGame
   * @returns {import("./scene.js").Scene}
   */
  scene(side, level, newGame) {
    const position = this.#position;
    const [you, computer] = [yourCard(side), computerCard(level)];
    return {
      position,
      outcome: position.outcome,
      sides: [side],
      players:
        side === "first" ? { first: you, second: computer } : { first: computer, second: you },
      actions: [
        { label: "Undo", run() {}, disabled: true },
        { label: "Resign", run() {}, disabled: true },
        { label: "New game", run: newGame, disabled: !position.moves.length },
      ],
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
