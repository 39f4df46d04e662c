// A board that shows any game's positions and reports the moves chosen on it. It holds no rules.

import { fetchPosition } from "../page/api.js";
import { html, svg } from "../page/dom.js";
import { t } from "../page/language.js";
import { complain, notify } from "../page/voice.js";
import { Controls } from "./controls.js";
import { Discs } from "./discs.js";
import { drawFrame } from "./frame.js";
import { layOut } from "./layout.js";
import { drawAim, drawMarks } from "./marks.js";
import { Shelf } from "./shelf.js";

/** @import { GameLine } from "../page/api.js" */
/**
 * @typedef {object} BoardListener
 * @property {(move: Api.LegalMove) => void} play
 * @property {(position: Api.Position) => void} drawn the position now stands, or a power is picked
 */

/**
 * The plies that lead from one game to another, if the second has them all.
 * @param {GameLine | null | undefined} from
 * @param {Api.Position} to
 */
export function pliesSince(from, to) {
  const count = to.moves.length - (from?.moves.length ?? 0);
  if (!from || !continues(from, to) || count > to.recent.length) return null;
  return to.recent.slice(to.recent.length - count);
}

/**
 * @param {GameLine} from
 * @param {GameLine} to
 */
export function continues(from, to) {
  const sameStart = from.rules === to.rules && (from.start || "") === (to.start || "");
  return sameStart && from.moves.every((move, ply) => move === to.moves[ply]);
}

/** @type {typeof continues} */
export const isSameGame = (one, other) => continues(one, other) && continues(other, one);

export class Board {
  /** For other features to draw on, over the discs. */
  notes = svg("g", { class: "notes" });
  #root;
  #listener;
  #marks = svg("g");
  #aim = svg("g", { class: "aim" });
  #shelf;
  /** @type {{rules: string, folded: boolean, layout: import("./layout.js").Layout, discs: Discs, controls: Controls} | null} */
  #parts = null;
  /** @type {Api.Position | null} */
  #position = null;
  /** The game whose discs are on the screen, or on their way. @type {GameLine | null} */
  #shown = null;
  #playable = false;
  #queue = Promise.resolve();
  #queued = 0;

  /** @param {HTMLElement} root @param {BoardListener} listener */
  constructor(root, listener) {
    this.#root = root;
    this.#listener = listener;
    this.#shelf = new Shelf({
      play: listener.play,
      pick: () => {
        this.#offerMoves();
        if (this.#shelf.picked) this.focus();
      },
    });
    addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || !this.#shelf.picked) return;
      this.#shelf.picked = null;
      this.#offerMoves();
    });
    addEventListener("resize", () => this.#refit());
  }

  get layout() {
    return this.#parts?.layout;
  }

  /** What is wanted of someone who has picked a power disc. */
  get pickPrompt() {
    const disc = this.#position?.tray.find(({ kind }) => kind === this.#shelf.picked);
    return disc && t("{power}: pick a column. {hint}", { power: disc.title, hint: disc.hint });
  }

  /**
   * Moves to a position: by its plies' effects if it follows from the last, or else at once.
   * @param {Api.Position} position
   * @param {boolean} playable
   * @returns {Promise<void>} when it stands
   */
  show(position, playable) {
    const plies = pliesSince(this.#shown, position);
    this.#shown = position;
    if (plies?.length !== 0) this.#withdrawMoves();
    return this.#enqueue(async () => {
      if (this.#parts?.rules !== position.rules || this.#misfits()) this.#build(position);
      else for (const ply of plies ?? []) await this.#animate(ply.effects);
      const changed =
        plies?.length !== 0 || !this.#position || !isSameGame(this.#position, position);
      this.#position = position;
      this.#playable = playable && this.#shown === position;
      if (!this.#parts) return;
      this.#parts.discs.settle(position);
      if (changed) this.#marks.replaceChildren(...drawMarks(this.#parts.layout, position));
      this.#root.dataset.plies = String(position.moves.length);
      this.#offerMoves();
    });
  }

  /**
   * Shows a move of the last position before the server has answered. The next `show` confirms
   * it, or takes it back.
   * @param {Api.LegalMove} move
   */
  anticipate(move) {
    if (!this.#shown) return;
    this.#shown = {
      rules: this.#shown.rules,
      start: this.#shown.start,
      moves: [...this.#shown.moves, move.move],
    };
    this.#enqueue(() => this.#animate(move.effects)).catch(reportError);
    // After the animation has begun, so that a previewed pop doesn't first spring back.
    queueMicrotask(() => this.#withdrawMoves());
  }

  focus() {
    this.#parts?.controls.focus();
  }

  /** The page's style says whether there is too little height for layers one above another. */
  get #folded() {
    return getComputedStyle(this.#root).getPropertyValue("--folded").trim() === "1";
  }

  #misfits() {
    return this.layout?.style === "layers" && this.#parts?.folded !== this.#folded;
  }

  /** Draws the board again when the phone has been turned. */
  #refit() {
    const position = this.#position;
    if (position && position === this.#shown && !this.#queued && this.#misfits())
      this.show(position, this.#playable).catch(reportError);
  }

  /** @param {() => Promise<void>} step */
  #enqueue(step) {
    this.#queued++;
    this.#root.ariaBusy = "true";
    const done = this.#queue.then(step).finally(() => {
      if (--this.#queued === 0) this.#root.ariaBusy = "false";
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {Api.LegalMove["effects"]} effects */
  async #animate(effects) {
    this.#marks.replaceChildren();
    this.notes.replaceChildren();
    // When positions come faster than discs fall, only the last ones are worth watching.
    if (this.#queued <= 3) await this.#parts?.discs.play(effects);
  }

  /** Asks the server why a move isn't allowed. @param {string} move */
  #explain(move) {
    const position = this.#position;
    if (!position) return;
    fetchPosition(position.rules, [...position.moves, move], { start: position.start }).catch(
      (error) => {
        if (this.#shown && isSameGame(this.#shown, position))
          complain(error.message.replace(/^[^"]*\d[^"]*"[^"]*"\s*: /, "")); // only the cause
      },
    );
  }

  #withdrawMoves() {
    if (!this.#playable) return;
    this.#playable = false;
    this.#updateControls();
  }

  #offerMoves() {
    this.#updateControls();
    if (this.#position) this.#listener.drawn(this.#position);
  }

  #updateControls() {
    const position = this.#position;
    if (!position) return;
    const moves = this.#playable ? position.legal : [];
    const hadFocus = this.#root.contains(document.activeElement);
    this.#shelf.update(position, moves);
    const { picked } = this.#shelf;
    const onBoard = moves.filter((move) =>
      picked ? move.kind === picked : move.control !== "tray",
    );
    this.#parts?.controls.update(position, onBoard);
    if (hadFocus && !this.#root.contains(document.activeElement)) this.focus();
    this.#root.dataset.playable = String(moves.length > 0);
  }

  /** @param {Api.Position} position */
  #build({ rules, geometry, tray, counters }) {
    const folded = this.#folded;
    const layout = layOut(geometry, folded);
    const discs = new Discs(layout, tray);
    const controls = new Controls(geometry, layout, {
      play: this.#listener.play,
      refuse: ({ cells, across }) => {
        const column = `${this.#shelf.picked ?? ""}${across + 1}`;
        if (this.#playable) this.#explain(geometry.gravity ? column : cells[0]);
      },
      doubt: () => notify(t("To pop that disc, press Pop under it. To drop, press higher up.")),
      aim: (move, cell) => {
        const place = move?.effects.find((effect) => effect.type === "place");
        const disc = place ? discs.draw(place.owner, place.kind) : null;
        discs.preview(move?.effects ?? []);
        this.#root.classList.toggle("popping", move?.control === "foot");
        this.#aim.replaceChildren(...drawAim(layout, geometry, place?.cell ?? cell, disc));
      },
    });
    this.#parts = { rules, folded, layout, discs, controls };
    this.#position = null;
    this.notes.replaceChildren();
    const { back, front } = drawFrame(geometry, layout);
    const picture = svg(
      "svg",
      { viewBox: `0 0 ${layout.width} ${layout.height}`, "aria-hidden": "true" },
      ...[...back, discs.element, ...front, this.#marks, this.notes, this.#aim],
    );
    const root = this.#root;
    root.className = `board ${layout.style}`;
    root.classList.toggle("with-handles", !controls.handles.hidden);
    root.classList.toggle("with-shelf", tray.length + counters.length > 0);
    root.style.setProperty("--aspect", String(layout.width / layout.height));
    root.style.setProperty("--columns", String(geometry.width));
    root.dataset.rules = rules;
    root.replaceChildren(
      html(
        "div",
        { class: "grid" },
        html("div", { class: "picture" }, picture, controls.overlay),
        controls.handles,
      ),
      this.#shelf.element,
    );
  }
}
