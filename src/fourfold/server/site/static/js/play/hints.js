// Hints against the computer: first where to look, then the move. Loaded when first asked for.

import { CELL, RADIUS } from "../board/layout.js";
import { mainEffect, onCell } from "../board/marks.js";
import { svg } from "../page/dom.js";
import { t } from "../page/language.js";
import { ask } from "../page/stream.js";
import { complain } from "../page/voice.js";

export class Hints {
  /** What the dock says of the hint. @type {import("./scene.js").Matter | undefined} */
  matter;
  #layer = svg("g", { id: "hint-marks" });
  #changed;
  #board;
  /** The position that was asked about. */
  #asked = "";
  #asking = new AbortController();

  /** @param {import("../board/board.js").Board} board @param {() => void} changed */
  constructor(board, changed) {
    this.#changed = changed;
    this.#board = board;
  }

  /** A hint lasts as long as its position. @param {Api.Position | null} position */
  keepTo(position) {
    if (!this.#asked || this.#asked === keyOf(position)) return;
    this.#asking.abort();
    this.#asked = "";
    this.#layer.remove();
    this.matter = undefined;
    this.#changed();
  }

  /** @param {Api.Position} position */
  async give(position) {
    if (this.#asked) return;
    this.#asked = keyOf(position);
    this.#asking = new AbortController();
    this.#say(t("Looking for a hint…"));
    const { rules, start, moves } = position;
    /** @param {Api.Hint | Api.Waiting} event */
    const listen = (event) => {
      if (event.type === "hint") this.#showRegion(event, position);
      else this.#say(t("Waiting for the engine…"));
    };
    try {
      await ask("api/hint", { rules, start, moves }, this.#asking.signal, listen);
    } catch (error) {
      this.keepTo(null);
      complain(error);
    }
  }

  /** @param {Api.Hint} hint @param {Api.Position} position */
  #showRegion(hint, position) {
    const ring = () => svg("circle", { r: RADIUS + 4, "stroke-width": 4 });
    this.#draw(hint.cells, ring);
    this.#say(hint.nudge, { label: t("Show the move"), run: () => this.#showMove(hint, position) });
  }

  /** @param {Api.Hint} hint @param {Api.Position} position */
  #showMove({ move, answer }, position) {
    const effect = mainEffect(position, move);
    const sign =
      effect?.type === "place"
        ? svg("circle", { class: "dot", r: 12 })
        : svg("path", { d: `M0 ${RADIUS + 4}v${CELL / 3}m-14-14l14 14 14-14` });
    const mark = () => svg("g", { "stroke-width": 8 }, svg("circle", { r: RADIUS + 4 }), sign);
    this.#draw(effect ? [effect.cell] : [], mark);
    this.#say(answer);
  }

  /** @param {string[]} cells @param {() => SVGElement} shape */
  #draw(cells, shape) {
    const { layout, notes } = this.#board;
    if (layout) this.#layer.replaceChildren(...cells.map((cell) => onCell(layout, cell, shape())));
    notes.append(this.#layer);
  }

  /** @param {string} text @param {import("./scene.js").Action} [action] */
  #say(text, action = { label: t("Close"), run: () => this.keepTo(null) }) {
    this.matter = { kind: "hint", text, actions: [action] };
    this.#changed();
  }
}

/** @param {Api.Position | null} position */
const keyOf = (position) =>
  position ? `${position.rules} ${position.start} ${position.moves}` : "";
