// A game in a room on the server: against the computer or a person, or watched.

import { confirmThen } from "../page/dialogs.js";
import { find } from "../page/dom.js";
import { announce } from "../page/voice.js";
import { COLOURS, opponentOf } from "../page/words.js";
import { showChat } from "./chat.js";
import { Connection } from "./connection.js";
import { showInvitation } from "./invitation.js";
import { rename } from "./names.js";
import { showOffer } from "./offers.js";
import { computerCard, yourCard } from "./scene.js";

/** @import { Action, Game, PlayerCard, Status } from "./scene.js" */

/** @implements {Game} */
export class RoomGame {
  #table;
  #connection;
  #newGame;

  /**
   * @param {import("./table.js").Table} table
   * @param {string} room
   * @param {string | null} secret
   * @param {{newGame: () => unknown, gone: (error: Error) => void}} lobby
   */
  constructor(table, room, secret, { newGame, gone }) {
    this.#table = table;
    this.#newGame = newGame;
    this.#connection = new Connection(room, secret, { change: () => this.#show(), gone });
  }

  get mode() {
    const room = this.#connection.snapshot;
    return room?.seat && (room.first?.computer || room.second?.computer) ? "computer" : "people";
  }

  open() {
    return this.#connection.open();
  }

  close() {
    this.#connection.close();
    for (const part of ["#invitation", "#offer", "#chat", "#offline"]) find(part).hidden = true;
  }

  /** @param {Api.LegalMove} move */
  play({ move }) {
    return this.#send({ type: "move", move, version: this.#connection.snapshot?.version });
  }

  fill() {
    return this.#send({ type: "fill" });
  }

  /** @type {Connection["send"]} */
  #send = (command) => this.#connection.send(command);

  #show() {
    const { snapshot: room, online } = this.#connection;
    if (!room) return;
    const offline = find("#offline");
    if (offline.hidden !== online)
      announce(online ? "Connected again." : "Connection lost. Reconnecting.");
    offline.hidden = online;
    find("#rename").onclick = () => rename(room, this.#send);
    showInvitation(room);
    showOffer(room, this.#send);
    showChat(room, this.#send);
    this.#table.show({
      room,
      position: room.position,
      outcome: room.outcome,
      sides: room.seat ? [room.seat] : [],
      players: { first: this.#card(room, "first"), second: this.#card(room, "second") },
      actions: this.#actions(room),
      status: specialStatus(room),
    });
  }

  /** @param {Api.Snapshot} room @param {Api.Player} player @returns {PlayerCard} */
  #card(room, player) {
    const occupant = room[player];
    if (!occupant) return { name: "Free seat" };
    if (occupant.computer) return computerCard(occupant.computer);
    const you = room.seat === player;
    if (this.mode === "computer") return yourCard(player);
    const present = you ? this.#connection.online : occupant.present;
    return {
      name: occupant.name || (you ? "You" : COLOURS[player]),
      recorded: occupant.name,
      note: you ? (present ? "Online" : "Offline") : present ? "Here" : "Away",
      present,
      score: room.round > 1 || room.outcome ? occupant.score : undefined,
    };
  }

  /** @param {Api.Snapshot} room @returns {Action[]} */
  #actions({ can, seat, status, position }) {
    /** @type {(label: string, right: typeof can[number], run?: () => unknown) => Action} */
    const action = (label, right, run = () => this.#send({ type: right })) => ({
      label,
      run,
      disabled: !can.includes(right),
    });
    /** @type {(label: string, kind: Api.Offer["kind"]) => Action} */
    const offer = (label, kind) => action(label, kind, () => this.#send({ type: "offer", kind }));
    const resign = action("Resign", "resign", () =>
      confirmThen("Resign this game?", "Resign", () => this.#send({ type: "resign" })),
    );
    const newGame = { label: "New game", run: this.#newGame };
    if (!seat || status === "cancelled") return [newGame];
    if (this.mode === "computer") {
      const undo = action("Undo", "undo");
      return status === "over" ? [undo, { ...newGame, primary: true }] : [undo, resign, newGame];
    }
    if (status === "waiting")
      return [action("Cancel", "cancel", () => this.#send({ type: "cancel" }).then(this.#newGame))];
    if (status === "over") return [{ ...offer("Rematch", "rematch"), primary: true }, newGame];
    return [
      offer("Take back", "takeback"),
      ...(position.has_draws ? [offer("Offer draw", "draw")] : []),
      resign,
      ...(can.includes("claim")
        ? [{ ...action("They have left: claim the win", "claim"), primary: true }]
        : []),
    ];
  }
}

/** @param {Api.Snapshot} room @returns {Status | undefined} */
function specialStatus({ status, seat, turn, warming, opponent, ...room }) {
  if (status === "cancelled")
    return { headline: "This game was cancelled", detail: "Nobody had joined it" };
  if (status === "waiting") {
    const whom = opponent === "friend" && seat ? "your friend" : "an opponent";
    const detail = seat ? `You play ${COLOURS[seat]}` : "The game hasn't begun";
    return { headline: `Waiting for ${whom}`, detail };
  }
  if (status !== "playing" || !seat || turn === seat || !room[opponentOf(seat)]?.computer)
    return undefined;
  return warming
    ? { headline: "The computer is getting ready", detail: "Only its first game is slow" }
    : { headline: "The computer is thinking", detail: `You play ${COLOURS[seat]}` };
}
