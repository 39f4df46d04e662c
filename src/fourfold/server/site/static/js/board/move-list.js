// The moves of a game, and the buttons that step through them.

import { button, find, html, set } from "../page/dom.js";
import { t } from "../page/language.js";

export class MoveList {
  #list = find("#moves");
  #steps = [...find("#steps").querySelectorAll("button")];
  #ply = 0;
  #length = 0;
  #lookAt;

  /** @param {(ply: number) => void} lookAt */
  constructor(lookAt) {
    this.#lookAt = lookAt;
    this.#steps.forEach((step, index) => {
      step.onclick = () => this.#go([0, this.#ply - 1, this.#ply + 1, this.#length][index]);
    });
    document.addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const taken =
        event.target instanceof Element &&
        event.target.closest("input,select,textarea,dialog,.board");
      if (by && !taken && !event.altKey && !event.metaKey) this.#go(this.#ply + by);
    });
  }

  /**
   * @param {{moves: string[], movers: string}} game
   * @param {number} ply how many of its moves the board shows
   */
  show({ moves, movers }, ply) {
    [this.#ply, this.#length] = [ply, moves.length];
    const list = this.#list;
    const differs = [...list.children].findIndex(
      (item, index) =>
        /** @type {HTMLElement} */ (item).dataset.move !== movers[index] + moves[index],
    );
    while (differs >= 0 && list.children.length > differs) list.lastElementChild?.remove();
    for (let index = list.children.length; index < moves.length; index++) {
      const step = button(moves[index], () => this.#go(index + 1), {
        class: movers[index] === "1" ? "first" : "second",
        "aria-label": t("Move {ply}: {move}", { ply: index + 1, move: moves[index] }),
      });
      list.append(html("li", { "data-move": movers[index] + moves[index] }, step));
    }
    list.querySelectorAll("button").forEach((step, index) => {
      const current = index === ply - 1;
      set(step, {
        "aria-current": current && "step",
        tabindex: index === Math.max(0, ply - 1) ? 0 : -1,
      });
      if (current) list.scrollTop = step.offsetTop - list.clientHeight / 2;
    });
    this.#steps.forEach((step, index) => {
      step.ariaDisabled = String(ply === (index < 2 ? 0 : moves.length));
    });
  }

  /** @param {number} ply */
  #go(ply) {
    if (ply < 0 || ply > this.#length || ply === this.#ply) return;
    this.#ply = ply;
    this.#lookAt(ply);
  }
}
