// Starts games, and keeps the page's address in step with the one on the table.

import {
  DEFAULT_RULES,
  fetchPosition,
  gameUrl,
  persist,
  randomId,
  request,
  siteUrl,
  unloaded,
} from "../page/api.js";
import { forgetSeat, keepSeat, seatKeys, secretFor } from "../page/seats.js";
import { recall, remember } from "../page/storage.js";
import { complain, notify } from "../page/voice.js";
import { DeviceGame } from "./device-game.js";
import { FreshGame } from "./fresh-game.js";

/** @typedef {"push" | "replace"} Entry what a change of game does to the browser's history */

export class Lobby {
  /** The side that the visitor takes against the computer. @type {Api.Player} */
  side = "first";
  level = recall("level", "medium");
  #table;
  /** Counts changes of game, so that a slow one can't land on a later one. */
  #changes = 0;
  /** Pressing Join again after a lost answer must get the same seat. @type {Record<string, string>} */
  #unansweredJoins = {};

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.#table = table;
  }

  get rules() {
    return this.#table.scene?.position.rules ?? DEFAULT_RULES;
  }

  /** Puts on the table whatever the address names. */
  async follow() {
    const query = new URLSearchParams(location.search);
    const room = namedInPath("room");
    const rules = query.get("rules") || DEFAULT_RULES;
    const moves = [query.get("moves") ?? ""];
    try {
      if (room) await this.#returnTo(room);
      else if (query.get("mode") === "device")
        await this.playOnDevice(rules, moves, history.state ?? undefined, "replace");
      else await this.playComputer(rules, moves, "replace");
    } catch (error) {
      await this.#giveUp(error);
    }
  }

  /**
   * From a given position the visitor takes the side to move.
   * @param {string} [rules]
   * @param {string[]} [moves]
   * @param {Entry} [entry]
   */
  async playComputer(rules = this.rules, moves = [], entry = "push") {
    const change = ++this.#changes;
    const position = await fetchPosition(rules, moves, { warn: true });
    if (change !== this.#changes) return;
    if (position.moves.length) this.side = position.turn ?? this.side;
    else if (this.side !== position.turn) return this.#beginWithComputer(position.rules, [], entry);
    const game = new FreshGame(position, () =>
      this.#beginWithComputer(position.rules, position.moves, "replace"),
    );
    const named = position.rules === DEFAULT_RULES ? "" : position.rules;
    go(gameUrl("", { rules: named, moves: position.moves }), entry);
    this.#table.put(game);
    this.#table.show(game.scene(this.side, this.level, () => this.playComputer()));
  }

  /**
   * @param {string} [rules]
   * @param {string[]} [moves]
   * @param {Api.GameRecord} [record]
   * @param {Entry} [entry]
   */
  async playOnDevice(rules = this.rules, moves = [], record = undefined, entry = "push") {
    const change = ++this.#changes;
    const position = await fetchPosition(rules, moves);
    const game = new DeviceGame(this.#table, position, record);
    if (change !== this.#changes) return;
    go(gameUrl("", position, { mode: "device" }), entry);
    this.#table.put(game);
    game.open();
  }

  /** A game in progress carries on at the new strength. @param {string} level */
  async changeLevel(level) {
    this.level = level;
    remember("level", level);
    const { scene } = this.#table;
    if (!scene) return;
    const { rules, moves } = scene.position;
    if (scene.outcome) return this.playComputer();
    if (!scene.room) return this.playComputer(rules, moves, "replace");
    await this.#beginWithComputer(rules, moves, "replace");
    forgetSeat(scene.room.room);
  }

  /** Opens a room for another person. @param {Record<string, unknown>} details */
  host(details) {
    return this.#takeSeat("api/rooms", details);
  }

  /** @param {{code: string} | {challenge: string}} way @param {string} name */
  async join(way, name) {
    const key = JSON.stringify(way);
    const id = (this.#unansweredJoins[key] ??= randomId());
    await this.#takeSeat("api/join", { ...way, id, name, seats: seatKeys() });
    delete this.#unansweredJoins[key];
  }

  /**
   * Creates or joins a room, and sits down in it.
   * @param {"api/rooms" | "api/join"} path
   * @param {Record<string, unknown>} details
   * @param {Entry} [entry]
   * @param {boolean} [computer]
   */
  async #takeSeat(path, details, entry = "push", computer = false) {
    const change = ++this.#changes;
    const body = { id: randomId(), ...details };
    /** @type {Api.Seated} */
    const { room, secret } = await persist(
      () => request(path, { body }),
      (failures) => failures < 4,
    );
    this.#keep({ room, secret, computer });
    if (change !== this.#changes) return;
    go(siteUrl(`room/${room}`), entry);
    return this.#enter(room, secret);
  }

  /** @param {string} rules @param {string[]} moves @param {Entry} entry */
  #beginWithComputer(rules, moves, entry) {
    const details = { rules, moves: moves.join(" "), opponent: this.level, side: this.side };
    return this.#takeSeat("api/rooms", details, entry, true);
  }

  /** A link that moves a seat carries its secret after "#". @param {string} room */
  async #returnTo(room) {
    this.#changes++;
    const moved = new URLSearchParams(location.hash.slice(1)).get("seat");
    if (moved) go(siteUrl(`room/${room}`), "replace");
    await this.#enter(room, moved ?? secretFor(room));
    // Only once the server has taken it, so that a damaged link can't replace a good secret.
    if (moved && this.#table.scene?.room?.seat) this.#keep({ room, secret: moved });
  }

  /** @param {string} room @param {string | null} secret */
  async #enter(room, secret) {
    const change = this.#changes;
    // The first screen has no room, and so does without all that a room needs.
    const { RoomGame } = await import("./room-game.js").catch(unloaded);
    if (change !== this.#changes) return;
    const game = new RoomGame(this.#table, room, secret, {
      newGame: () => this.playComputer(),
      gone: (error) => this.#giveUp(error),
    });
    this.#table.put(game);
    await game.open();
    return this.#table.game === game ? game : undefined;
  }

  /** @param {import("../page/seats.js").Seat} seat */
  #keep(seat) {
    if (keepSeat(seat) || recall("told-of-storage", false)) return;
    remember("told-of-storage", true);
    notify(
      "This browser blocks storage, so your games and settings won't be remembered after a reload. " +
        "To keep this seat, save the link under “Move to another device”.",
    );
  }

  /** @param {unknown} error */
  async #giveUp(error) {
    await this.playComputer(DEFAULT_RULES, [], "replace").catch(() => {});
    complain(error);
  }
}

/** What follows /room/ or /join/ in the page's address. @param {"room" | "join"} kind */
export function namedInPath(kind) {
  const [first, name] = location.pathname.slice(siteUrl("").pathname.length).split("/");
  return first === kind ? name : undefined;
}

/** @param {URL} url @param {Entry} entry */
function go(url, entry) {
  if (entry === "push" && url.href !== location.href) history.pushState(null, "", url);
  else history.replaceState(null, "", url);
  // On a phone, the button that asked for this game may lie far below the board.
  if (entry === "push") scrollTo(0, 0);
}
