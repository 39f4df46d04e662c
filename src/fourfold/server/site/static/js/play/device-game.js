// Two people on one device, or an opened record. The page's address holds the whole game.

import { fetchPosition, gameUrl, persist } from "../page/api.js";
import { COLOURS } from "../page/words.js";

/** @import { Game } from "./scene.js" */

/** @implements {Game} */
export class DeviceGame {
  /** @type {"device"} */
  mode = "device";
  #table;
  #position;
  #record;
  #latest = 0;

  /**
   * @param {import("./table.js").Table} table
   * @param {Api.Position} position
   * @param {Api.GameRecord} [record] its names, comments and ending
   */
  constructor(table, position, record) {
    this.#table = table;
    this.#position = position;
    this.#record = record;
  }

  open() {
    const position = this.#position;
    const { moves, movers } = position;
    const record = this.#record;
    // The record rides in the history entry, so that a reload keeps its names and comments.
    history.replaceState(record ?? null, "", gameUrl("", position, { mode: "device" }));
    const outcome = position.outcome ?? record?.outcome ?? null;
    const turnStart = movers.replace(/1+$|2+$/, "").length;
    this.#table.show({
      position,
      outcome,
      sides: ["first", "second"],
      players: {
        first: { name: record?.first || COLOURS.first, recorded: record?.first },
        second: { name: record?.second || COLOURS.second, recorded: record?.second },
      },
      comments: record?.comments,
      actions: [
        {
          label: "Undo",
          run: () => this.#goTo(moves.slice(0, turnStart)),
          disabled: !moves.length,
        },
        { label: "New game", run: () => this.#restart(), primary: Boolean(outcome) },
      ],
    });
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
    const attempt = () => fetchPosition(this.#position.rules, moves, { fill });
    const position = await persist(attempt, (failures) => failures < 5 && asked === this.#latest);
    if (asked !== this.#latest) return;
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
