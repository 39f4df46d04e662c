// Asks for the values and threats of the position on the board, and shows them as they come.

import { drawThreats, fetchThreats, listThreats } from "../board/threats.js";
import { find, html, svg } from "../page/dom.js";
import { gameKey } from "../page/finished-games.js";
import { t, tc } from "../page/language.js";
import { recall, remember } from "../page/storage.js";
import { ask } from "../page/stream.js";
import { pause } from "../page/time.js";
import { announce, reasonOf } from "../page/voice.js";
import { COLOURS } from "../page/words.js";
import { clearBadges, showBadges } from "./badges.js";
import { showLine } from "./lists.js";

const PAUSE_MS = 120; // someone who steps quickly through a game asks only where they stop
const GUESSED_LINE = 8; // the far end of an unproven line is barely searched
const AGAIN_MS = 5000; // after a first look, while the engine is being compiled
const MOST_KEPT = 300;

export class EngineCard {
  /** The threats, for the board's notes. */
  layer = svg("g");
  #values = find("#show-values", HTMLInputElement);
  #threats = find("#show-threats", HTMLInputElement);
  /** Finished analyses, by position. @type {Map<string, Api.Analysis>} */
  #kept = new Map();
  /** @type {Api.Position | null} */
  #position = null;
  /** @type {Api.Analysis | undefined} */
  #analysis;
  #asking = new AbortController();
  #board;
  #page;

  /**
   * @param {import("../board/board.js").Board} board
   * @param {{follow: (moves: string[], ply: number) => void, proved: () => void}} page
   */
  constructor(board, page) {
    this.#board = board;
    this.#page = page;
    this.#values.checked = recall("values", true);
    this.#threats.checked = recall("threats", false);
    this.#values.onchange = find("#engine-retry").onclick = () => {
      remember("values", this.#values.checked);
      this.#analyse();
    };
    this.#threats.onchange = () => {
      remember("threats", this.#threats.checked);
      this.#findThreats();
    };
  }

  /** The board is about to change, so what stands on it would be wrong. */
  withdraw() {
    this.#asking.abort();
    this.#position = null;
    this.layer.replaceChildren();
    clearBadges(find("#board"));
  }

  /** @param {Api.Position} position the one that now stands on the board */
  show(position) {
    if (position === this.#position) return this.#draw();
    this.#position = position;
    this.#analyse();
    this.#findThreats();
  }

  async #analyse() {
    const position = this.#position;
    this.#asking.abort();
    if (!position) return;
    const { rules, start, moves } = position;
    const { signal } = (this.#asking = new AbortController());
    const key = gameKey(position);
    const wanted = this.#values.checked && !position.outcome;
    this.#analysis = wanted ? this.#kept.get(key) : undefined;
    find("#verdict").hidden = !wanted;
    find("#engine-problem").hidden = true;
    this.#tell(wanted && !this.#analysis ? tc("the engine is", "Thinking") : "");
    this.#draw();
    if (!wanted || this.#analysis) return;
    let shallow = false;
    /** @param {Api.Analysis | Api.Waiting} event */
    const listen = (event) => {
      if (event.type === "waiting") return this.#tell(t("Waiting for the engine"));
      this.#analysis = event;
      shallow = event.shallow;
      this.#tell(
        event.shallow ? t("A first look") : event.done ? "" : tc("the engine is", "Thinking"),
      );
      this.#draw();
      if (!event.done || event.shallow) return;
      if (event.moves.some(({ proven }) => proven)) this.#page.proved();
      if (this.#kept.size >= MOST_KEPT) this.#kept.clear();
      this.#kept.set(key, event);
      const { words, proven, line } = event.position;
      const parts = { verdict: words, move: line[0] };
      announce(
        proven
          ? t("{verdict}. The best move is {move}.", parts)
          : t("{verdict}. The engine prefers {move}.", parts),
      );
    };
    /** @param {Api.Analysis | Api.Waiting} event */
    const listenForBetter = (event) => event.type === "analysis" && !event.shallow && listen(event);
    await pause(PAUSE_MS);
    try {
      await ask("api/analysis", { rules, start, moves }, signal, listen);
      while (!signal.aborted && shallow) {
        await pause(AGAIN_MS);
        await ask("api/analysis", { rules, start, moves }, signal, listenForBetter);
      }
    } catch (error) {
      this.#fail(error);
    }
  }

  async #findThreats() {
    const position = this.#position;
    const list = find("#threats");
    this.layer.replaceChildren();
    list.hidden = !this.#threats.checked || Boolean(position?.outcome);
    if (!position || list.hidden) return;
    const threats = await fetchThreats(position).catch((error) => this.#fail(error));
    const { layout } = this.#board;
    if (!threats || !layout || position !== this.#position || list.hidden) return;
    this.layer.replaceChildren(...drawThreats(layout, threats));
    const key = layout.style === "upright" ? [html("li", {}, t("The lighter rows are odd."))] : [];
    list.replaceChildren(...listThreats(layout, threats), ...key);
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#tell("");
    find("#verdict").hidden ||= !this.#analysis;
    find("#engine-problem").hidden = false;
    find("#engine-problem p").textContent = reasonOf(error);
    announce(reasonOf(error));
  }

  /** @param {string} state */
  #tell(state) {
    find("#engine-state").textContent = state;
    find("#engine-state").className = state && "busy";
    find("#engine").dataset.busy = String(Boolean(state));
  }

  #draw() {
    const [position, analysis] = [this.#position, this.#analysis];
    if (!position) return;
    showBadges(find("#board"), position, analysis?.moves ?? []);
    const value = analysis?.position;
    const mover = COLOURS[position.turn ?? "first"];
    find("#verdict").className = value?.proven ? "proven" : "estimate";
    find("#verdict-words").textContent = value?.words ?? t("Not known yet");
    find("#verdict-kind").textContent = !value
      ? ""
      : value.proven
        ? tc("a value", "Proven")
        : tc("a noun", "Estimate");
    find("#values-key").textContent = t(
      "The board shows values for {player}. “Win 9” is proven, and counts both sides' moves.",
      { player: mover },
    );
    const estimates = analysis?.moves.filter(({ proven }) => !proven) ?? [];
    find("#chance-key").hidden = !estimates.some(({ chances }) => chances);
    find("#estimate-key").hidden = !estimates.some(({ chances }) => !chances);
    const line = value?.line.slice(0, value.proven ? undefined : GUESSED_LINE) ?? [];
    showLine(find("#best-line"), position.moves, line, this.#page.follow);
  }
}
