// The playing page: wires its buttons to the lobby and the table.

import "../page/header.js";
import { siteUrl } from "../page/api.js";
import { openDialog, submit } from "../page/dialogs.js";
import { find, valueOf } from "../page/dom.js";
import { openRecord, saveRecord } from "../page/records.js";
import { openRulesMenu, showRulesBar } from "../page/rules-menu.js";
import { secretFor } from "../page/seats.js";
import { publicUrl, shareLink } from "../page/sharing.js";
import { recall, remember } from "../page/storage.js";
import { complain } from "../page/voice.js";
import { COLOURS, opponentOf } from "../page/words.js";
import { invite, join } from "./friends.js";
import { Lobby } from "./lobby.js";
import { RoomGame } from "./room-game.js";
import { mayMove } from "./scene.js";
import { Table } from "./table.js";

/** @import { Scene } from "./scene.js" */

const settings = find("#computer-settings", HTMLFormElement);
const table = new Table(showAround);
const lobby = new Lobby(table);
/** @type {import("./hints.js").Hints | undefined} */
let hints;

/** Fits the rest of the page to the game on the table. @param {Scene} scene */
function showAround(scene) {
  const { position, room, outcome } = scene;
  const mode = table.session?.mode ?? "computer";
  const busy =
    mode === "people" &&
    Boolean(room?.seat) &&
    room?.status !== "over" &&
    room?.status !== "cancelled";
  const facts = [
    mode,
    room && "room",
    room?.seat && "seated",
    room?.seat && mode === "people" && "named",
    !busy && "free",
    outcome ? position.moves.length && "over" : mode === "computer" && "hints",
  ];
  for (const part of document.querySelectorAll("[data-when]")) {
    const wanted = part.getAttribute("data-when")?.split(" ") ?? [];
    part.toggleAttribute("hidden", !wanted.some((fact) => facts.includes(fact)));
  }
  find("#rules-button", HTMLButtonElement).disabled = busy;
  showRulesBar(position);
  const game = { rules: position.rules, moves: position.moves.join(" ") };
  find("#analyse", HTMLAnchorElement).href = siteUrl("analysis", game).href;
  find("#review-game", HTMLAnchorElement).href = siteUrl("analysis", { ...game, review: "1" }).href;
  find("#hint").ariaDisabled = String(!mayMove(scene));
  hints?.keepTo(mode === "computer" && mayMove(scene) ? position : null);
  // The analysis page takes the names and the ending from here, as they have no place in a link.
  for (const link of ["#analyse", "#review-game"])
    find(link).onpointerdown = find(link).onclick = () =>
      void remember("studied", { record: outcome && recordOf(scene) });
  if (mode !== "computer") return;
  if (room?.seat)
    [lobby.side, lobby.level] = [room.seat, room[opponentOf(room.seat)]?.computer ?? lobby.level];
  for (const name of /** @type {const} */ (["side", "level"])) {
    /** @type {RadioNodeList} */ (settings.elements.namedItem(name)).value = lobby[name];
  }
}

/** @param {Scene} scene @returns {Api.GameRecord} */
function recordOf({ position: { rules, moves }, outcome, seats, comments }) {
  const [first, second] = [seats.first, seats.second].map(({ name, note }) =>
    name === "Computer"
      ? `${name} (${note})`
      : ["You", ...Object.values(COLOURS)].includes(name)
        ? ""
        : name,
  );
  return { rules, moves, first, second, outcome, comments };
}

/** @param {string} selector @param {(scene: Scene) => unknown} run */
function onPress(selector, run) {
  find(selector).onclick = async () => {
    try {
      if (table.scene) await run(table.scene);
    } catch (error) {
      complain(error);
    }
  };
}

settings.onchange = ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  if (target.name === "warn") remember("warn", target.checked);
  if (target.name === "level") lobby.changeLevel(target.value).catch(complain);
  if (target.name === "side") {
    lobby.side = /** @type {Api.Player} */ (target.value);
    lobby.playComputer().catch(complain);
  }
};
find("#warn", HTMLInputElement).checked = recall("warn", false);

onPress("#rules-button", () =>
  openRulesMenu(lobby.rules, (rules) =>
    table.session?.mode === "device" ? lobby.playOnDevice(rules) : lobby.playComputer(rules),
  ),
);
onPress("#play-friend", ({ position }) => invite(lobby, position));
onPress("#enter-code", () => join(lobby));
onPress("#play-device", () => lobby.playOnDevice());
onPress("#play-computer", () => lobby.playComputer());
onPress("#open-record", () =>
  openRecord(lobby.rules, (game) => lobby.playOnDevice(game.rules, game.moves, game)),
);
onPress("#save-record", (scene) => saveRecord(recordOf(scene)));
onPress("#hint", async (scene) => {
  const { Hints } = await import("./hints.js");
  hints ??= new Hints(table.board);
  if (scene !== table.scene || !mayMove(scene)) return;
  if (!find("#back-to-game").hidden) find("#back-to-game").click();
  await hints.give(scene.position);
});
onPress("#share-position", ({ position: { rules, moves } }) =>
  shareLink(
    "Link to this position",
    "It opens a board with these moves played.",
    publicUrl("", { rules, moves: moves.join(" "), mode: "device" }),
  ),
);
onPress("#share-room", ({ room }) =>
  shareLink(
    "Link for spectators",
    "Anyone with it can watch. They don't see the chat.",
    publicUrl(`room/${room?.room}`),
  ),
);
onPress("#move-seat", ({ room }) =>
  shareLink(
    "Move to another device",
    "Open this link there. Keep it to yourself: whoever has it plays as you.",
    publicUrl(`room/${room?.room}#seat=${secretFor(room?.room ?? "")}`),
  ),
);
onPress("#rename", ({ room }) => {
  const form = find("#name-form", HTMLFormElement);
  find("#name-form input", HTMLInputElement).value = (room?.seat && room[room.seat]?.name) || "";
  const dialog = openDialog("#name-dialog");
  form.onsubmit = (event) => {
    event.preventDefault();
    const [name, game] = [valueOf(form, "player").trim(), table.session];
    if (!(game instanceof RoomGame)) return;
    submit(dialog, () => game.send({ type: "rename", name }).then(() => remember("name", name)));
  };
});

const invitation = location.pathname.slice(siteUrl("").pathname.length).match(/^join\/([^/]+)/);
addEventListener("popstate", () => lobby.follow());
await lobby.follow();
if (invitation) join(lobby, invitation[1]);
