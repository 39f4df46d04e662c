// The links under the board, by their ids: sharing, saving and opening. Loaded when first pressed.

import { gameUrl, siteUrl } from "../page/api.js";
import { openRecord, saveRecord } from "../page/records.js";
import { secretFor } from "../page/seats.js";
import { shareLink } from "../page/sharing.js";
import { recordOf } from "./scene.js";

/** @type {Record<string, (scene: import("./scene.js").Scene, lobby: import("./lobby.js").Lobby) => unknown>} */
export const LINKS = {
  "share-position": ({ position }) =>
    shareLink(
      "Link to this position",
      "It opens a board with these moves played.",
      gameUrl("", position, { mode: "device" }),
    ),
  "share-room": ({ room }) =>
    shareLink(
      "Link for spectators",
      "Anyone with it can watch. They don't see the chat.",
      siteUrl(`room/${room?.room}`),
    ),
  "move-seat": ({ room }) =>
    shareLink(
      "Move to another device",
      "Open this link there. Keep it to yourself: whoever has it plays as you.",
      siteUrl(`room/${room?.room}#seat=${secretFor(room?.room ?? "")}`),
    ),
  "save-record": (scene) => saveRecord(recordOf(scene)),
  "open-record": (_, lobby) =>
    openRecord(lobby.rules, (game) => lobby.playOnDevice(game.rules, game.moves, game)),
};
