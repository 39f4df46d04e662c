// How the visitor has done on one game's puzzles, kept in this browser.

import { button, find, html } from "../page/dom.js";
import { t, tc } from "../page/language.js";
import { recall, remember } from "../page/storage.js";
import { LEVELS } from "../page/words.js";

/** @typedef {"tried" | "seen" | "solved" | "clean"} Result */

/** @type {Record<string, string | undefined>} */
const RESULT_NAMES = {
  tried: tc("a puzzle", "tried"),
  seen: tc("a puzzle", "answer seen"),
  solved: tc("a puzzle", "solved"),
  clean: tc("a puzzle", "solved first time"),
};

export class Progress {
  #list;

  /** @param {Api.PuzzleList} list */
  constructor(list) {
    this.#list = list;
  }

  /** Read afresh each time, as another tab may have solved some. @returns {Record<number, Result | undefined>} */
  get #results() {
    return recall(`puzzles.${this.#list.rules}`, {});
  }

  /** @param {number} number */
  #isSolved(number) {
    return ["solved", "clean"].includes(this.#results[number] ?? "");
  }

  /** A solved puzzle stays so, and a seen answer stays seen. @param {number} number @param {"tried" | "seen" | "solved"} event */
  note(number, event) {
    if (this.#isSolved(number) || (event === "tried" && this.#results[number])) return;
    const result = event === "solved" && !this.#results[number] ? "clean" : event;
    const kept = remember(`puzzles.${this.#list.rules}`, { ...this.#results, [number]: result });
    find("#forgetful").hidden = kept;
  }

  /**
   * The first after this one that is new; or else unsolved; or else any.
   * @param {number} number
   * @param {string} grade
   */
  after(number, grade) {
    const [numbers, results] = [this.#numbers(grade), this.#results];
    const round = [...numbers.filter((n) => n > number), ...numbers.filter((n) => n < number)];
    return round.find((n) => !results[n]) ?? round.find((n) => !this.#isSolved(n)) ?? round[0];
  }

  /** @param {string} grade */
  showTally(grade) {
    const numbers = this.#numbers(grade);
    const solved = numbers.filter((number) => this.#isSolved(number)).length;
    const tally = t("{solved} of {total} solved", { solved, total: numbers.length });
    find("#tally").textContent = grade ? `${LEVELS[grade]} · ${tally}` : tally;
    Object.assign(find("#progress"), { max: numbers.length, value: solved });
    find("#daily").textContent = this.#isSolved(this.#list.daily)
      ? t("Today's puzzle (solved)")
      : t("Today's puzzle");
  }

  /** @param {number} current @param {(number: number) => void} choose */
  showTiles(current, choose) {
    const results = this.#results;
    /** @param {number} number */
    const tile = (number) => {
      const name = RESULT_NAMES[results[number] ?? ""];
      return button(String(number), () => choose(number), {
        class: `tile ${name ? results[number] : ""}`,
        "aria-label": [t("Puzzle {number}", { number }), name].filter(Boolean).join(", "),
        "aria-current": number === current && "true",
      });
    };
    const groups = ["easy", "medium", "hard"].flatMap((grade) => [
      html("h3", {}, LEVELS[grade]),
      html("div", {}, ...this.#numbers(grade).map(tile)),
    ]);
    find("#tiles").replaceChildren(...groups);
  }

  /** @param {string} grade empty for any */
  #numbers(grade) {
    return this.#list.puzzles.filter((p) => !grade || p.grade === grade).map((p) => p.number);
  }
}
