// Starts games, and keeps the page's address in step with the one on the table.

import {
  DEFAULT_RULES,
  fetchPosition,
  gameUrl,
  persist,
  request,
  siteUrl,
  unloaded,
} from "../page/api.js";
import { holdSeat, joinRoom, openRoom } from "../page/seating.js";
import { BY_PROFILE, secretsFor } from "../page/seats.js";
import { recall, remember } from "../page/storage.js";
import { complain } from "../page/voice.js";
import { DeviceGame } from "./device-game.js";
import { FreshGame } from "./fresh-game.js";

/** @import { GameLine } from "../page/api.js" */
/** @typedef {"push" | "replace"} Entry what a change of game does to the browser's history */

// The first screen has no room, and so does without all that a room needs.
const loadRooms = () => import("./room-game.js").catch(unloaded);

export class Lobby {
  /** The side that the visitor takes against the computer. @type {Api.Player} */
  side = "first";
  level = recall("level", "medium");
  /** Where the game on the table began, and another with the same terms would. @type {GameLine} */
  origin = { rules: DEFAULT_RULES, moves: [] };
  #table;
  /** Counts changes of game, so that a slow one can't land on a later one. */
  #changes = 0;
  /** The last change that has ended. Until the latest has, the table shows an outdated game. */
  #settled = 0;
  #ways = { newGame: () => this.newGame(), hint: () => this.#table.hint() };

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** Takes the side and strength from a game, unless the visitor has since asked for another. @param {import("./scene.js").Scene} scene */
  adopt({ level, sides }) {
    if (level && this.#settled === this.#changes) [this.side, this.level] = [sides[0], level];
  }

  /** Puts on the table whatever the address names. */
  async follow() {
    const query = new URLSearchParams(location.search);
    const room = namedInPath("room");
    const game = {
      rules: query.get("rules") || DEFAULT_RULES,
      start: query.get("start"),
      moves: [query.get("moves") ?? ""],
    };
    try {
      if (room) await this.returnTo(room, history.state?.secret);
      else if (query.get("mode") === "device")
        await this.playOnDevice(game, history.state ?? undefined, "replace");
      else await this.playComputer(game, { entry: "replace", toMove: true });
    } catch (error) {
      await this.#giveUp(error);
    }
  }

  /** Against the computer, from the beginning. */
  newGame(rules = this.origin.rules) {
    return this.playComputer({ rules, moves: [] });
  }

  /**
   * @param {GameLine} game
   * @param {{entry?: Entry, toMove?: boolean}} [how] `toMove`: in a given position, the visitor takes the side to move
   */
  playComputer(game, { entry = "push", toMove = false } = {}) {
    return this.#change(async (overtaken) => {
      const position = await fetchPosition(game.rules, game.moves, {
        start: game.start,
        warn: true,
      });
      if (overtaken()) return;
      const { rules, start, moves, turn } = position;
      if (toMove && (start || moves.length)) this.side = turn ?? this.side;
      const { side } = this;
      if (turn && side !== turn) return void (await this.#beginWithComputer(position, side, entry));
      const fresh = new FreshGame(position, side, () =>
        this.#beginWithComputer(position, side, "replace"),
      );
      // An invitation keeps its address until it is taken or put away.
      if (entry === "push" || !namedInPath("join"))
        go(gameUrl("", { rules: rules === DEFAULT_RULES ? "" : rules, start, moves }), entry);
      this.origin = { rules, start, moves };
      this.#table.put(fresh);
      this.#table.show(fresh.scene(this.level, this.#ways));
    });
  }

  /**
   * @param {GameLine} game
   * @param {Api.GameRecord} [record]
   * @param {Entry} [entry]
   */
  playOnDevice({ rules, start, moves }, record, entry = "push") {
    return this.#change(async (overtaken) => {
      const position = await fetchPosition(rules, moves, { start });
      if (overtaken()) return;
      const game = new DeviceGame(this.#table, position, record, () =>
        this.playOnDevice({ rules, moves: [] }),
      );
      go(gameUrl("", position, { mode: "device" }), entry);
      this.origin = { rules: position.rules, start: position.start, moves: [] };
      this.#table.put(game);
      game.open();
    });
  }

  /** @param {Api.Player} side */
  changeSide(side) {
    this.side = side;
    return this.playComputer(this.origin);
  }

  /** A game in progress carries on at the new strength. @param {string} level */
  async changeLevel(level) {
    this.level = level;
    remember("level", level);
    const { game } = this.#table;
    if (this.#settled !== this.#changes) return; // the game that is on its way takes it up
    if (game instanceof FreshGame) this.#table.show(game.scene(level, this.#ways));
    else await game?.send?.({ type: "level", level });
  }

  /** Opens a room for a friend. @param {object} details */
  host(details) {
    return this.#change((overtaken) =>
      this.#sitDown(openRoom({ ...details, opponent: "friend" }), "push", overtaken),
    );
  }

  /** @param {string} code @param {string} name */
  join(code, name) {
    const entry = namedInPath("join") ? "replace" : "push";
    return this.#change((overtaken) => this.#sitDown(joinRoom({ code }, name), entry, overtaken));
  }

  /**
   * Enters a room by the seat that this browser holds, or that a link carries after "#".
   * @param {string} room
   * @param {string} [chosen] a secret; without one, someone who holds both seats is asked
   */
  returnTo(room, chosen) {
    return this.#change(async (overtaken) => {
      const moved = new URLSearchParams(location.hash.slice(1)).get("seat");
      const secrets = [...new Set([...(moved ? [moved] : []), ...secretsFor(room)])];
      let secret = (!moved && chosen) || secrets.at(0) || null;
      if (secrets.length > 1 && (moved || !chosen)) {
        const { chooseSeat } = await import("./both-seats.js").catch(unloaded);
        secret = await chooseSeat(room, secrets);
      }
      secret ??= await seatByProfile(room);
      if (overtaken()) return;
      go(siteUrl(`room/${room}`), "replace", secret ? { secret } : null);
      const game = await this.#enter(room, secret, overtaken);
      // Only once the server has taken it, so that a damaged link leaves nothing behind.
      if (game && moved && secret === moved) holdSeat({ room, secret });
    });
  }

  /**
   * Runs a change of game, which any later one overtakes.
   * @template T
   * @param {(overtaken: () => boolean) => Promise<T>} job
   */
  async #change(job) {
    const change = ++this.#changes;
    try {
      return await job(() => change !== this.#changes);
    } finally {
      if (change === this.#changes) {
        this.#settled = change;
        this.#table.refresh();
      }
    }
  }

  /** @param {GameLine} game @param {Api.Player} side @param {Entry} entry */
  #beginWithComputer({ rules, start, moves }, side, entry) {
    return this.#change(async (overtaken) => {
      const opponent = this.level;
      const details = { rules, start, moves, opponent, side };
      const game = await this.#sitDown(openRoom(details), entry, overtaken);
      if (!game) return;
      this.origin = { rules, start, moves };
      if (this.level !== opponent) game.send({ type: "level", level: this.level }).catch(complain);
      return game;
    });
  }

  /** @param {Promise<Api.SeatKey>} seating @param {Entry} entry @param {() => boolean} overtaken */
  async #sitDown(seating, entry, overtaken) {
    loadRooms().catch(() => {}); // meanwhile; a failure is told on entering
    const { room, secret } = await seating;
    if (overtaken()) return;
    go(siteUrl(`room/${room}`), entry, { secret });
    return this.#enter(room, secret, overtaken);
  }

  /** @param {string} room @param {string | null} secret @param {() => boolean} overtaken */
  async #enter(room, secret, overtaken) {
    const { RoomGame } = await loadRooms();
    if (overtaken()) return;
    const game = new RoomGame(this.#table, room, secret, {
      newGame: () => this.newGame(),
      gone: (error) => this.#giveUp(error),
    });
    this.#table.put(game);
    await game.open();
    const position = this.#table.scene?.position;
    if (this.#table.game !== game || !position) return;
    this.origin = { rules: position.rules, start: position.start, moves: [] };
    return game;
  }

  /** @param {unknown} error */
  async #giveUp(error) {
    await this.playComputer({ rules: DEFAULT_RULES, moves: [] }, { entry: "replace" }).catch(
      () => {},
    );
    complain(error);
  }
}

/** Null if the visitor's profile has no seat there. @param {string} room */
async function seatByProfile(room) {
  const ask = () => request(`api/rooms/${encodeURIComponent(room)}`, { secret: BY_PROFILE });
  return persist(ask, () => true).then(
    () => BY_PROFILE,
    () => null,
  );
}

/** What follows /room/ or /join/ in the page's address. @param {"room" | "join"} kind */
export function namedInPath(kind) {
  const [first, name] = location.pathname.slice(siteUrl("").pathname.length).split("/");
  return first === kind ? name : undefined;
}

/**
 * @param {URL} url
 * @param {Entry} entry
 * @param {{secret: string} | null} [seat] so that a reload finds the same one
 */
function go(url, entry, seat = null) {
  if (entry === "push" && url.href !== location.href) history.pushState(seat, "", url);
  else history.replaceState(seat, "", url);
  // On a phone, the button that asked for this game may lie below the board.
  if (entry === "push") scrollTo(0, 0);
}
