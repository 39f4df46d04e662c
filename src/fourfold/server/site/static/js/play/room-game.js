// A game in a room on the server: against the computer or a person, or watched.

import { siteUrl } from "../page/api.js";
import { confirmThen } from "../page/dialogs.js";
import { find } from "../page/dom.js";
import { t, tc } from "../page/language.js";
import { keepSeat } from "../page/seats.js";
import { announce } from "../page/voice.js";
import { COLOURS, opponentOf } from "../page/words.js";
import { showChat } from "./chat.js";
import { Connection } from "./connection.js";
import { showInvitation } from "./invitation.js";
import { IDLE_WARNING_SECONDS, matterOf } from "./matters.js";
import { tellOfOffers, whyNoRematch } from "./offers.js";
import { Onward } from "./onward.js";
import { Regulars } from "./regulars.js";
import { computerCard, hasMoved, yourCard } from "./scene.js";

/** @import { Action, Game, Matter, PlayerCard, Scene, Status } from "./scene.js" */

/** @implements {Game} */
export class RoomGame {
  #table;
  #connection;
  #newGame;
  /** The snapshot and the connection's state, as last shown. @type {{room?: Api.Snapshot, online: boolean}} */
  #shown = { online: true };
  #knowsOfWarming = false;
  #timer = 0;
  #regulars = new Regulars(() => this.#table.game === this && this.#show());
  /** In a tournament's room. @type {Onward | undefined} */
  #onward;

  /**
   * @param {import("./table.js").Table} table
   * @param {string} room
   * @param {string | null} secret
   * @param {{newGame: () => unknown, gone: (error: Error) => void}} lobby
   */
  constructor(table, room, secret, { newGame, gone }) {
    this.secret = secret;
    this.#table = table;
    this.#newGame = newGame;
    this.#connection = new Connection(room, secret, { change: () => this.#show(), gone });
  }

  get mode() {
    const room = this.#connection.snapshot;
    if (room?.tournament) return "people"; // even against the computer, there are no hints
    return room?.seat && (room.first?.computer || room.second?.computer) ? "computer" : "people";
  }

  open() {
    return this.#connection.open();
  }

  close() {
    this.#connection.close();
    this.#onward?.close();
    clearTimeout(this.#timer);
    for (const part of ["#invitation", "#chat", "#to-chat"]) find(part).hidden = true;
  }

  /** @param {Api.LegalMove} move */
  play({ move }) {
    return this.send({ type: "move", move, version: this.#connection.snapshot?.version });
  }

  fill() {
    return this.send({ type: "fill" });
  }

  /** @param {import("./unsent.js").Order} order */
  send(order) {
    return this.#connection.send(order);
  }

  #show() {
    const connection = this.#connection;
    const { snapshot: room, online, unsent, receivedAt } = connection;
    if (!room) return;
    this.#noteChanges(room, online);
    showInvitation(room);
    showChat(room, connection);
    const { seat, position, outcome } = room;
    if (room.tournament)
      this.#onward ??= new Onward(room.tournament, this.secret, () => this.#show());
    this.#onward?.notice(room);
    this.#regulars.notice(room);
    const computer = seat && !room.tournament && room[opponentOf(seat)]?.computer;
    const chosenLevel = unsent.findLast(({ type }) => type === "level")?.level;
    const level = computer ? (chosenLevel ?? computer) : undefined;
    const move = unsent.find((c) => c.type === "move" && c.version === room.version)?.move;
    this.#table.show({
      room,
      position,
      outcome,
      level,
      phase: phaseOf(room, Boolean(computer)),
      sides: seat ? [seat] : [],
      players: {
        first: this.#card(room, "first", level),
        second: this.#card(room, "second", level),
      },
      ...this.#actions(room),
      matter:
        computer && online
          ? this.#warming(room, level)
          : (this.#onward?.matter ?? matterOf(room, connection)),
      aside: this.#regulars.offer,
      status: this.#onward?.status ?? specialStatus(room),
      clockRead: online ? receivedAt : undefined,
      unsent: move && { move, late: connection.delayed },
    });
  }

  /** @param {Api.Snapshot} room @param {boolean} online */
  #noteChanges(room, online) {
    const before = this.#shown;
    this.#shown = { room, online };
    if (online && !before.online) announce(t("Connected again."));
    if (room === before.room) return;
    if (before.room) tellOfOffers(before.room, room);
    const { challenge, deadline } = room;
    if (challenge && this.secret) keepSeat({ room: room.room, secret: this.secret, challenge });
    clearTimeout(this.#timer);
    if (deadline?.kind === "idle")
      this.#timer = setTimeout(
        () => this.#show(),
        (deadline.seconds - IDLE_WARNING_SECONDS + 1) * 1000,
      );
  }

  /** @param {Api.Snapshot} room @param {string} [level] @returns {Matter | undefined} */
  #warming({ warming, status }, level) {
    const affected = warming && status === "playing" && (level === "hard" || level === "best");
    if (!affected || this.#knowsOfWarming) return undefined;
    const run = () => {
      this.#knowsOfWarming = true;
      this.#show();
    };
    const text = t("The computer is warming up. For now, Hard and Best search less deeply.");
    return { kind: "warming", text, actions: [{ label: t("OK"), run }] };
  }

  /** @param {Api.Snapshot} room @param {Api.Player} player @param {string} [level] @returns {PlayerCard} */
  #card(room, player, level) {
    const occupant = room[player];
    if (!occupant) return { name: t("Free seat") };
    if (occupant.computer) return computerCard(level ?? occupant.computer);
    const you = room.seat === player;
    if (level) return yourCard(player);
    const present = you ? this.#connection.online : occupant.present;
    const presence = you
      ? present
        ? t("Online")
        : t("Offline")
      : present
        ? tc("a player is", "Here")
        : tc("a player is", "Away");
    const rating = room.rated && this.#regulars.ratings[occupant.name];
    return {
      name: occupant.name || (you ? tc("a player's name", "You") : COLOURS[player]),
      kind: occupant.kind,
      recorded: occupant.name,
      note: [rating, occupant.on_holiday ? t("On holiday") : presence].filter(Boolean).join(" · "),
      present,
      score: room.round > 1 || room.outcome ? occupant.score : undefined,
    };
  }

  /** @param {Api.Snapshot} room @returns {Pick<Scene, "actions" | "more">} */
  #actions({ can, seat, status, position, game, rated }) {
    /** @type {(label: string, right: typeof can[number], run?: () => unknown) => Action} */
    const action = (label, right, run = () => this.send({ type: right })) => ({
      label,
      run,
      disabled: !can.includes(right),
    });
    /** @type {(label: string, kind: Api.Offer["kind"]) => Action} */
    const offer = (label, kind) => action(label, kind, () => this.send({ type: "offer", kind }));
    const resign = action(t("Resign"), "resign", () =>
      confirmThen(t("Resign this game?"), t("Resign"), () => this.send({ type: "resign" })),
    );
    const back = this.#onward && { label: t("Tournament"), link: this.#onward.link };
    const newGame = back ?? { label: t("New game"), run: this.#newGame };
    const { next } = this.#regulars;
    const undo = action(t("Undo"), "undo");
    if (status === "over" || status === "cancelled") {
      // On the review's page, nothing would take an entrant to their next game.
      const review =
        game && !this.#onward?.waiting
          ? [{ label: tc("a button: review the game", "Review"), link: siteUrl(`game/${game}`) }]
          : [];
      const rematch = can.includes("rematch")
        ? [{ ...offer(t("Rematch"), "rematch"), primary: true }]
        : [];
      return { actions: [...review, ...rematch, next ?? newGame], more: [undo] };
    }
    if (!seat) return { actions: [back ?? { ...newGame, label: t("Play a game yourself") }] };
    if (this.mode === "computer") {
      const hint = {
        label: t("Hint"),
        run: () => this.#table.hint(),
        disabled: position.turn !== seat,
      };
      return { actions: [undo, hint, resign], more: [newGame] };
    }
    const takeback = offer(t("Take back"), "takeback");
    if (status === "waiting" || can.includes("abort"))
      return { actions: next ? [next] : [], more: [takeback] };
    const draw = position.has_draws ? [offer(t("Offer draw"), "draw")] : [];
    if (next) return { actions: [next], more: [takeback, ...draw, resign] };
    return { actions: [...(back ? [back] : rated ? [] : [takeback]), ...draw, resign] };
  }
}

/** @param {Api.Snapshot} room @param {boolean} againstComputer @returns {Scene["phase"]} */
function phaseOf({ status, seat, position }, againstComputer) {
  if (status === "waiting") return "waiting";
  if (status !== "playing") return "after";
  return againstComputer && seat && !hasMoved(position, seat) ? "before" : "during";
}

const CLOSED = {
  cancelled: { headline: t("This game was cancelled"), detail: t("Nobody had joined it") },
  declined: { headline: t("Your challenge was declined"), detail: t("Try someone else") },
  expired: { headline: t("This invitation has expired"), detail: t("Nobody joined in time") },
  "called-off": {
    headline: t("This game was called off"),
    detail: t("It had not begun, so nobody wins or loses"),
  },
};

/** @param {Api.Snapshot} room @returns {Partial<Status> | undefined} */
function specialStatus(room) {
  const { status, seat, turn, opponent, closed } = room;
  if (status === "cancelled") return { ...CLOSED[closed ?? "cancelled"], note: whyNoRematch(room) };
  if (status === "over") return { note: whyNoRematch(room) };
  if (!seat && status === "waiting")
    return {
      headline: t("You are only watching"),
      detail: t("To take the free seat, ask the host for the invitation"),
    };
  if (!seat) return { detail: t("You are watching") };
  if (status === "waiting") {
    const headline =
      opponent === "friend" ? t("Waiting for your friend") : t("Waiting for an opponent");
    return {
      headline,
      detail: room.rated
        ? t("Sides are drawn by lot")
        : t("You play {player}", { player: COLOURS[seat] }),
    };
  }
  const thinking = turn !== seat && room[opponentOf(seat)]?.computer;
  return thinking ? { headline: t("The computer is thinking") } : undefined;
}
