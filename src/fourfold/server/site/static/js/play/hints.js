// Hints against the computer: first where to look, then the move. Loaded when first asked for.

import { CELL, RADIUS } from "../board/layout.js";
import { mainEffect, onCell } from "../board/marks.js";
import { find, svg } from "../page/dom.js";
import { WAITING, ask } from "../page/stream.js";
import { complain, dismissNotice, notify } from "../page/voice.js";

export class Hints {
  #layer = svg("g", { id: "hint-marks" });
  #button = find("#hint");
  #board;
  /** The position that was asked about. */
  #asked = "";
  /** @type {Api.Hint | null} */
  #hint = null;
  #asking = new AbortController();

  /** @param {import("../board/board.js").Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** A hint lasts as long as its position. @param {Api.Position | null} position */
  keepTo(position) {
    if (!this.#asked || this.#asked === keyOf(position)) return;
    this.#asking.abort();
    [this.#asked, this.#hint] = ["", null];
    this.#layer.remove();
    this.#button.textContent = "Hint";
    dismissNotice();
  }

  /** @param {Api.Position} position */
  async give(position) {
    if (this.#hint) return this.#showMove(this.#hint, position);
    if (this.#asked) return;
    this.#asked = keyOf(position);
    this.#asking = new AbortController();
    this.#button.textContent = "Thinking…";
    const { rules, moves } = position;
    /** @param {Api.Hint | Api.Waiting} event */
    const listen = (event) => {
      if (event.type === "hint") this.#showRegion(event);
      else if (event.reason === "warming") this.#button.textContent = `${WAITING.warming}…`;
    };
    try {
      await ask("api/hint", { rules, moves }, this.#asking.signal, listen);
    } catch (error) {
      this.keepTo(null);
      complain(error);
    }
  }

  /** @param {Api.Hint} hint */
  #showRegion(hint) {
    this.#hint = hint;
    this.#button.textContent = "Show the move";
    const ring = () => svg("circle", { r: RADIUS + 4, "stroke-width": 4 });
    this.#draw(hint.cells, ring, hint.nudge);
  }

  /** @param {Api.Hint} hint @param {Api.Position} position */
  #showMove({ move, answer }, position) {
    const effect = mainEffect(position, move);
    const sign =
      effect?.type === "place"
        ? svg("circle", { class: "dot", r: 12 })
        : svg("path", { d: `M0 ${RADIUS + 4}v${CELL / 3}m-14-14l14 14 14-14` });
    const mark = () => svg("g", { "stroke-width": 8 }, svg("circle", { r: RADIUS + 4 }), sign);
    this.#draw(effect ? [effect.cell] : [], mark, answer);
  }

  /** @param {string[]} cells @param {() => SVGElement} shape @param {string} text */
  #draw(cells, shape, text) {
    const { layout, notes } = this.#board;
    if (layout) this.#layer.replaceChildren(...cells.map((cell) => onCell(layout, cell, shape())));
    notes.append(this.#layer);
    notify(text);
  }
}

/** @param {Api.Position | null} position */
const keyOf = (position) => (position ? `${position.rules} ${position.moves}` : "");
