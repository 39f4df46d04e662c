// The menu: all that the panel has no place for at this moment. Loaded when first opened.

import { showActions } from "../page/actions.js";
import { gameUrl, siteUrl } from "../page/api.js";
import { openDialog, submit } from "../page/dialogs.js";
import { find, html } from "../page/dom.js";
import { t } from "../page/language.js";
import { nameField } from "../page/names.js";
import { OpenBox } from "../page/open-box.js";
import { saveRecord } from "../page/records.js";
import { blockOrReport } from "../page/reporting.js";
import { linkToRules } from "../page/rules-bar.js";
import { BY_PROFILE, secretsFor } from "../page/seats.js";
import { shareLink } from "../page/sharing.js";
import { recall, remember } from "../page/storage.js";
import { opponentOf } from "../page/words.js";
import { recordOf } from "./scene.js";

/** @import { Action, Game, Scene } from "./scene.js" */
/** @import { Lobby } from "./lobby.js" */

/** @type {OpenBox | undefined} */
let openBox;

/**
 * @param {import("./table.js").Table} table
 * @param {Lobby} lobby
 * @param {Record<"changeGame" | "inviteFriend" | "enterCode", () => unknown>} ways
 */
export function openMenu({ scene, game }, lobby, { changeGame, inviteFriend, enterCode }) {
  if (!scene || !game) return;
  const { position, room, phase } = scene;
  const withPerson = game.mode === "people" && room?.seat && phase !== "after";
  const afresh = { rules: position.rules, moves: [] };
  /** @type {Record<string, (Action | false | null | undefined)[]>} */
  const groups = {
    [t("This game")]: [
      // On a phone, a matter in the dock takes the place of the game's actions.
      ...(find("#actions").offsetWidth
        ? []
        : scene.actions.filter(() => phase !== "before" || !room)),
      ...(scene.more ?? []),
      !withPerson &&
        !inTournament(scene) && { label: t("Analyse"), link: gameUrl("analysis", position) },
      { label: t("How to play"), link: siteUrl("rules") },
      ...seatActions(scene, game, lobby),
    ],
    [t("Share and keep")]:
      phase === "waiting" ? [spectators(scene)] : [...keeping(scene), spectators(scene)],
    [t("Another game")]: withPerson
      ? []
      : [
          ...(phase === "before"
            ? []
            : [
                { label: t("Change game"), run: changeGame },
                { label: t("Play a friend"), run: inviteFriend },
                { label: t("Enter a code"), run: enterCode },
                game.mode === "device"
                  ? { label: t("Play the computer"), run: () => lobby.newGame() }
                  : { label: t("Share this device"), run: () => lobby.playOnDevice(afresh) },
              ]),
          { label: t("Open a game"), run: () => openGame(position.rules, lobby) },
        ],
  };
  const sections = Object.entries(groups).flatMap(([title, actions]) => {
    const row = html("div", { role: "group", "aria-label": title });
    showActions(
      row,
      actions.flatMap((action) => (action && !action.disabled ? [action] : [])),
    );
    row.addEventListener("click", ({ target }) => target !== row && dialog.close(), {
      capture: true,
    });
    for (const link of row.querySelectorAll("a"))
      if (link.href === siteUrl("rules").href) linkToRules(link, position.rules);
    return row.children.length ? [html("h3", {}, title), row] : [];
  });
  find("#menu-items").replaceChildren(...sections);
  const warn = find("#warn", HTMLInputElement);
  warn.checked = recall("warn", false);
  warn.onchange = () => remember("warn", warn.checked);
  find("#warn-choice").hidden = !position.geometry.controls.includes("foot");
  const dialog = openDialog("#menu-dialog");
}

/** @param {string} rules @param {Lobby} lobby */
function openGame(rules, lobby) {
  openBox ??= new OpenBox((record) => lobby.playOnDevice(record, record));
  openBox.open(rules);
}

/** Analysis is off while a tournament's game goes on. @param {Scene} scene */
const inTournament = ({ room }) => Boolean(room?.tournament) && room?.status === "playing";

/** @param {Scene} scene @returns {(Action | false)[]} */
function keeping(scene) {
  const url = gameUrl("", scene.position, { mode: "device" });
  return [
    !inTournament(scene) && {
      label: t("Link to this position"),
      run: () =>
        shareLink(t("Link to this position"), t("It opens a board with these moves played."), url),
    },
    { label: t("Download the game"), run: () => saveRecord(recordOf(scene)) },
  ];
}

/** @param {Scene} scene @returns {Action | undefined} */
function spectators({ room }) {
  const label = t("Link for spectators");
  const text = t("Anyone with it can watch. They don't see the chat.");
  return room && { label, run: () => shareLink(label, text, siteUrl(`room/${room.room}`)) };
}

/** @param {Scene} scene @param {Game} game @param {Lobby} lobby @returns {(Action | false)[]} */
function seatActions({ room }, game, lobby) {
  if (!room?.seat) return [];
  const label = t("Move to another device");
  const text = t("Open this link there. Keep it to yourself: whoever has it plays as you.");
  const url = siteUrl(`room/${room.room}#seat=${game.secret}`);
  const { name = "", kind } = room[room.seat] ?? {};
  const mayRename = game.mode === "people" && kind === "guest" && !room.tournament;
  const opponent = room[opponentOf(room.seat)];
  const seat = { room: room.room, secret: game.secret ?? "" };
  return [
    mayRename && { label: t("Change your name"), run: () => rename(name, game) },
    game.secret !== BY_PROFILE && { label, run: () => shareLink(label, text, url) },
    opponent?.computer === null && {
      label: t("Block or report"),
      run: () => blockOrReport({ seat }),
    },
    secretsFor(room.room).length > 1 && {
      label: t("Change seats"),
      run: () => lobby.returnTo(room.room),
    },
  ];
}

/** @param {string} current @param {Game} game */
function rename(current, game) {
  const name = nameField("#name-dialog", current);
  const dialog = openDialog("#name-dialog");
  find("#name-form").onsubmit = (event) => {
    event.preventDefault();
    submit(dialog, async () => game.send?.({ type: "rename", name: name() }));
  };
}
