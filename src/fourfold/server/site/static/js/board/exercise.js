// A board on which the visitor makes one move at a time, and set replies are played out.

import { fetchPosition } from "../page/api.js";
import { find, set } from "../page/dom.js";
import { t } from "../page/language.js";
import { pause } from "../page/time.js";
import { announce, complain, dismissNotice } from "../page/voice.js";
import { resultOf, sentence } from "../page/words.js";
import { Board } from "./board.js";
import { showStatus } from "./status.js";

const REPLY_PAUSE_MS = 350;

/** Thrown into whatever was under way when the visitor asked for something else. */
class Overtaken extends Error {}

/**
 * @typedef {object} ExerciseListener
 * @property {(move: string, wait: Wait) => Promise<void>} play must leave the exercise open or closed
 * @property {(position: Api.Position, ply: number) => void} drawn
 */
/** @typedef {<T>(promise: Promise<T>) => Promise<T>} Wait */

export class Exercise {
  board = new Board(find("#board"), {
    play: (move) => this.#play(move),
    drawn: (position) => this.#drawn(position),
  });
  /** The first position, then one for each ply played from it. @type {Api.Position[]} */
  line = [];
  #open = false;
  #jobs = 0;
  #listener;

  /** @param {ExerciseListener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** The plies played from the first position. */
  get played() {
    return this.line.at(-1)?.moves.slice(this.line[0].moves.length) ?? [];
  }

  /**
   * Runs a job that replaces any other. It awaits through `wait`, and so stops when overtaken.
   * If it fails, the board goes back to where it stood.
   * @param {(wait: Wait) => Promise<void>} job
   */
  async run(job) {
    const [mine, line, open] = [++this.#jobs, [...this.line], this.#open];
    dismissNotice();
    find("main").ariaBusy = "true";
    try {
      await job(async (promise) => {
        const value = await promise;
        if (mine !== this.#jobs) throw new Overtaken();
        return value;
      });
    } catch (error) {
      if (mine !== this.#jobs) return;
      complain(error);
      this.line = line;
      await this.rest(open);
    } finally {
      if (mine === this.#jobs) find("main").ariaBusy = "false";
    }
  }

  /** @param {string} rules @param {string[]} moves @param {Wait} wait */
  async begin(rules, moves, wait) {
    this.line = [await wait(fetchPosition(rules, moves))];
  }

  /** @param {number} plies how many of those played stay */
  takeBackTo(plies) {
    this.line.length = plies + 1;
  }

  /**
   * Plays plies one after another, slowly enough to follow.
   * @param {string[]} plies
   * @param {Wait} wait
   * @param {number} [gap] milliseconds between them
   */
  async playOut(plies, wait, gap = REPLY_PAUSE_MS) {
    const { rules, moves } = this.line[this.line.length - 1];
    const fetched = plies.map((_, i) => fetchPosition(rules, [...moves, ...plies.slice(0, i + 1)]));
    const positions = await wait(Promise.all(fetched));
    this.#open = false;
    for (const position of positions) {
      if (position !== positions[0]) await wait(pause(gap));
      this.line.push(position);
      tellLastMove(position);
      await wait(this.board.show(position, false));
    }
  }

  /** Shows the last position. @param {boolean} open whether the visitor may move in it */
  rest(open) {
    this.#open = open;
    return this.#show(this.line.length - 1);
  }

  /** @param {number} ply */
  lookAt(ply) {
    if (find("main").ariaBusy === "true") return;
    if (ply) tellLastMove(this.line[ply]);
    else announce(t("The start."));
    this.#show(ply).catch(reportError);
  }

  /**
   * Says how things stand, above the board, beside it and to screen readers.
   * @param {string} headline
   * @param {string} words
   * @param {"good" | "bad" | "near"} [mood]
   */
  say(headline, words, mood) {
    find("#headline").textContent = headline;
    find("#words").textContent = words;
    set(find("main"), { "data-mood": mood });
    announce(`${headline}. ${words}`);
  }

  /**
   * Shows these of the buttons beside the board.
   * @param {string[]} selectors
   * @param {string} [likeliest] takes the focus from a keyboard player
   */
  offer(selectors, likeliest) {
    const byKeyboard = document.activeElement?.matches("#board :focus-visible, #reveal");
    for (const action of find("#actions").children)
      action.toggleAttribute("hidden", !selectors.includes(`#${action.id}`));
    if (!likeliest) return;
    if (byKeyboard) find(likeliest).focus({ preventScroll: true });
  }

  /** Brings the visitor back to the board, which on a phone may be out of sight. */
  focus() {
    this.board.focus();
    scrollTo(0, 0);
  }

  /** @param {number} ply */
  async #show(ply) {
    const position = this.line[ply];
    if (position) await this.board.show(position, this.#open && ply === this.line.length - 1);
  }

  /** @param {Api.Position} position */
  #drawn(position) {
    const ply = this.line.indexOf(position);
    if (ply < 0) return;
    const { outcome, prompt, recent } = position;
    const last = recent.at(-1);
    let detail = last?.sentence ?? "";
    if (outcome) detail = `${sentence(resultOf(outcome))} ${outcome.cause}`;
    else if (this.#open && ply === this.line.length - 1)
      detail = this.board.pickPrompt ?? `${last?.notice ?? ""} ${prompt}`.trim();
    showStatus(position, { detail });
    this.#listener.drawn(position, ply);
  }

  /** @param {Api.LegalMove} move */
  #play(move) {
    this.board.anticipate(move);
    this.run((wait) => this.#listener.play(move.move, wait));
  }
}

/** @param {Api.Position} position */
function tellLastMove({ recent }) {
  const last = recent.at(-1);
  if (last) announce(`${last.sentence} ${last.notice}`.trim());
}
