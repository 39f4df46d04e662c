// A board against the computer before the visitor's first move. Until then there is no room.

import { fetchPosition } from "../page/api.js";
import { COLOURS } from "../page/words.js";
import { computerSeat } from "./scene.js";

/** @import { Session } from "./scene.js" */

/** @implements {Session} */
export class FreshGame {
  /** @type {"computer"} */
  mode = "computer";
  #position;
  #begin;

  /**
   * @param {Api.Position} position
   * @param {(moves: string[]) => Promise<void>} begin makes the room, with these moves played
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
    const [you, computer] = [{ name: "You", note: COLOURS[side] }, computerSeat(level)];
    return {
      position,
      outcome: position.outcome,
      sides: [side],
      seats: side === "first" ? { first: you, second: computer } : { first: computer, second: you },
      actions: [
        { label: "Undo", run() {}, disabled: true },
        { label: "Resign", run() {}, disabled: true },
        { label: "New game", run: newGame, disabled: !position.moves.length },
      ],
    };
  }

  /** @param {Api.LegalMove} move */
  play({ move }) {
    return this.#begin([...this.#position.moves, move]);
  }

  async fill() {
    const { rules, moves } = this.#position;
    const filled = await fetchPosition(rules, moves, true);
    await this.#begin(filled.moves);
  }

  close() {}
}
