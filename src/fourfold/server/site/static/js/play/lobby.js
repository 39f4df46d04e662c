// Starts games, and keeps the page's address in step with the one on the table.

import { fetchPosition, persist, randomId, request, siteUrl } from "../page/api.js";
import { forgetSeat, keepSeat, secretFor } from "../page/seats.js";
import { recall, remember } from "../page/storage.js";
import { complain, notify } from "../page/voice.js";
import { DeviceGame } from "./device-game.js";
import { FreshGame } from "./fresh-game.js";
import { RoomGame } from "./room-game.js";

const DEFAULT_RULES = "pop-out";

/** @typedef {"push" | "replace"} Entry what a change of game does to the browser's history */

export class Lobby {
  /** The side that the visitor takes against the computer. @type {Api.Player} */
  side = "first";
  level = recall("level", "medium");
  #table;
  /** Counts changes of game, so that a slow one can't land on a later one. */
  #changes = 0;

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
    const room = location.pathname.slice(siteUrl("").pathname.length).match(/^room\/([^/]+)/)?.[1];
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
    const query = {
      rules: position.rules === DEFAULT_RULES ? "" : position.rules,
      moves: position.moves.join(" "),
    };
    go(siteUrl("", query), entry);
    this.#table.seat(game);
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
    const game = new DeviceGame(this.#table, await fetchPosition(rules, moves), record);
    if (change !== this.#changes) return;
    if (entry === "push") history.pushState(null, "");
    this.#table.seat(game);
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

  /**
   * Creates or joins a room, and sits down in it.
   * @param {"api/rooms" | "api/join"} path
   * @param {Record<string, unknown>} details
   * @param {Entry} [entry]
   * @param {boolean} [computer]
   */
  async takeSeat(path, details, entry = "push", computer = false) {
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
    return this.takeSeat("api/rooms", details, entry, true);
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
    const game = new RoomGame(this.#table, room, secret, {
      newGame: () => this.playComputer(),
      gone: (error) => this.#giveUp(error),
    });
    this.#table.seat(game);
    await game.open();
    return this.#table.session === game ? game : undefined;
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

/** @param {URL} url @param {Entry} entry */
function go(url, entry) {
  if (entry === "push" && url.href !== location.href) history.pushState(null, "", url);
  else history.replaceState(null, "", url);
}
