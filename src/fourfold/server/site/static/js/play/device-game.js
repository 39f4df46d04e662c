// Two people on one device, or an opened record. The page's address holds the whole game.

import { fetchPosition, gameUrl, persist } from "../page/api.js";
import { keepFinished } from "../page/finished-games.js";
import { t, tc } from "../page/language.js";
import { COLOURS } from "../page/words.js";
import { recordOf } from "./scene.js";

/** @import { Game, Scene } from "./scene.js" */

/** @implements {Game} */
export class DeviceGame {
  /** @type {"device"} */
  mode = "device";
  #table;
  #position;
  #record;
  #newGame;
  #latest = 0;
  /** The plies that "Fill it for me" played, which Undo takes back together. */
  #filled = { from: 0, to: 0 };

  /**
   * @param {import("./table.js").Table} table
   * @param {Api.Position} position
   * @param {Api.GameRecord | undefined} record its names, comments and ending
   * @param {() => unknown} newGame
   */
  constructor(table, position, record, newGame) {
    this.#newGame = newGame;
    this.#table = table;
    this.#position = position;
    this.#record = record;
  }

  open() {
    const position = this.#position;
    const { moves, start } = position;
    const record = this.#record;
    // The record rides in the history entry, so that a reload keeps its names and comments.
    history.replaceState(record ?? null, "", gameUrl("", position, { mode: "device" }));
    const outcome = position.outcome ?? record?.outcome ?? null;
    const kept = moves.length === this.#filled.to ? this.#filled.from : position.turn_began;
    const undo = {
      label: t("Undo"),
      run: () => this.#goTo(moves.slice(0, kept)),
      disabled: !moves.length,
    };
    const newGame = { label: t("New game"), run: this.#newGame };
    const review = {
      label: tc("a button: review the game", "Review"),
      link: gameUrl("analysis", position, { review: "1" }),
    };
    const rematch = { label: t("Rematch"), run: () => this.#restart(), primary: true };
    const ended = outcome && moves.length > 0;
    /** @type {Scene} */
    const scene = {
      phase: outcome ? "after" : moves.length ? "during" : "before",
      position,
      outcome,
      sides: ["first", "second"],
      players: {
        first: { name: record?.first || COLOURS.first, recorded: record?.first },
        second: { name: record?.second || COLOURS.second, recorded: record?.second },
      },
      comments: record?.comments,
      actions: ended
        ? [review, rematch, undo]
        : moves.length
          ? [undo, newGame]
          : start
            ? [newGame]
            : [],
      more: ended ? [newGame] : [],
    };
    this.#table.show(scene);
    if (ended) keepFinished(recordOf(scene), position.title);
  }

  close() {
    this.#latest = NaN;
  }

  /** @param {Api.LegalMove} move */
  play({ move }) {
    return this.#goTo([...this.#position.moves, move]);
  }

  fill() {
    return this.#goTo(this.#position.moves, true);
  }

  /** The finished game stays in the browser's history. */
  #restart() {
    if (this.#position.moves.length) history.pushState(null, "");
    this.#record = undefined;
    return this.#goTo([]);
  }

  /** @param {string[]} moves @param {boolean} [fill] */
  async #goTo(moves, fill) {
    const asked = ++this.#latest;
    const attempt = () =>
      fetchPosition(this.#position.rules, moves, { start: this.#position.start, fill });
    const position = await persist(attempt, (failures) => failures < 5 && asked === this.#latest);
    if (asked !== this.#latest) return;
    if (fill) this.#filled = { from: moves.length, to: position.moves.length };
    else if (moves.length < this.#filled.to) this.#filled = { from: 0, to: 0 };
    this.#position = position;
    if (this.#record) {
      const comments = Object.entries(this.#record.comments ?? {}).filter(
        ([ply]) => Number(ply) <= moves.length,
      );
      this.#record = { ...this.#record, outcome: null, comments: Object.fromEntries(comments) };
    }
    this.open();
  }
}
