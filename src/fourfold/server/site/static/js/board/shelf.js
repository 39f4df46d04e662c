// What a game keeps beside its board: counters, trays of power discs, and moves that are buttons.

import { button, html, set, svg } from "../page/dom.js";
import { t } from "../page/language.js";
import { COLOURS, PLAYERS } from "../page/words.js";
import { drawDisc } from "./discs.js";

export class Shelf {
  element = html("div", { class: "shelf" });
  /** The kind of tray disc that the next drop will use. @type {string | null} */
  picked = null;
  #listener;

  /** @param {{play: (move: Api.LegalMove) => void, pick: () => void}} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /**
   * @param {Api.Position} position
   * @param {Api.LegalMove[]} moves those that may be played now
   */
  update(position, moves) {
    if (!moves.some((move) => move.kind === this.picked)) this.picked = null;
    const focused = this.element.querySelector(":focus")?.id;
    const sides = PLAYERS.map((player) => [
      ...position.counters.filter((counter) => counter.player === player).map(drawCounter),
      ...position.tray
        .filter((disc) => disc.player === player)
        .map((disc) => this.#trayButton(disc, player === position.turn ? moves : [])),
    ]);
    const buttons = moves
      .filter((move) => move.control === "button")
      .map((move) =>
        button(move.label, () => this.#listener.play(move), { "data-move": move.move }),
      );
    this.element.replaceChildren(
      ...sides.filter((side) => side.length).map((side) => html("div", { class: "side" }, ...side)),
      ...buttons,
    );
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  /** @param {Api.TrayDisc} disc @param {Api.LegalMove[]} moves */
  #trayButton({ player, kind, title: name, icon, hint, used }, moves) {
    const playable = moves.some((move) => move.kind === kind);
    const parts = { player: COLOURS[player], power: name, hint };
    const pick = () => {
      if (!playable) return;
      this.picked = this.picked === kind ? null : kind;
      this.#listener.pick();
    };
    const made = button("", pick, {
      id: `tray-${player}-${kind}`,
      class: used ? "tray-disc used" : "tray-disc",
      title: `${name}: ${hint}`,
      "aria-label": used
        ? t("{player}'s {power}, used", parts)
        : t("{player}'s {power}. {hint}", parts),
      "aria-pressed": String(playable && this.picked === kind),
      "aria-disabled": playable ? null : "true",
      tabindex: playable ? null : -1,
    });
    const picture = svg(
      "svg",
      { viewBox: "-42 -42 84 84", "aria-hidden": "true" },
      drawDisc(player, icon),
    );
    return set(made, {}, picture, html("small", {}, name));
  }
}

/** @param {Api.Counter} counter */
function drawCounter({ player, label, value, goal }) {
  const slots = Array.from({ length: goal }, (_, i) =>
    html("i", { class: i < value ? `chip ${player}` : "chip" }),
  );
  return html(
    "div",
    { class: "counter", "data-player": player },
    html(
      "small",
      {},
      html("span", {}, `${COLOURS[player]} · ${label}`),
      " ",
      html("b", {}, t("{number} of {total}", { number: value, total: goal })),
    ),
    html("div", {}, ...slots),
  );
}
