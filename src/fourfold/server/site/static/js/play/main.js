// The playing page: wires its buttons to the lobby and the table.

import "../page/header.js";
import { unloaded } from "../page/api.js";
import { choose, find } from "../page/dom.js";
import { openRulesMenu } from "../page/rules-menu.js";
import { recall, remember } from "../page/storage.js";
import { keepFresh } from "../page/time.js";
import { complain, onPress } from "../page/voice.js";
import { opponentOf } from "../page/words.js";
import { countChallenges, listChallenges } from "./challenges.js";
import { invite, join } from "./friends.js";
import { Lobby, namedInPath } from "./lobby.js";
import { showPanel } from "./panel.js";
import { mayMove } from "./scene.js";
import { Table } from "./table.js";

/** @import { Scene } from "./scene.js" */

const settings = find("#computer-settings", HTMLFormElement);
const table = new Table(showAround);
const lobby = new Lobby(table);
/** @type {import("./hints.js").Hints | undefined} */
let hints;

/** @param {Scene} scene */
function showAround(scene) {
  const { position, room } = scene;
  const mode = table.game?.mode ?? "computer";
  showPanel(scene, mode);
  hints?.keepTo(mode === "computer" && mayMove(scene) ? position : null);
  if (mode !== "computer") return;
  if (room?.seat)
    [lobby.side, lobby.level] = [room.seat, room[opponentOf(room.seat)]?.computer ?? lobby.level];
  choose(settings, "side", lobby.side);
  choose(settings, "level", lobby.level);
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

/** @param {string} selector @param {(scene: Scene) => unknown} job */
const onScene = (selector, job) => onPress(selector, () => table.scene && job(table.scene));

onScene("#rules-button", () =>
  openRulesMenu(lobby.rules, (rules) =>
    table.game?.mode === "device" ? lobby.playOnDevice(rules) : lobby.playComputer(rules),
  ),
);
onScene("#play-friend", ({ position }) => invite(lobby, position, "friend"));
onScene("#play-anyone", ({ position }) => listChallenges(lobby, position));
onScene("#enter-code", () => join(lobby));
onScene("#play-device", () => lobby.playOnDevice());
onScene("#play-computer", () => lobby.playComputer());
onScene("#hint", async (scene) => {
  const { Hints } = await import("./hints.js").catch(unloaded);
  hints ??= new Hints(table.board);
  if (scene !== table.scene || !mayMove(scene)) return;
  if (!find("#back-to-game").hidden) find("#back-to-game").click();
  await hints.give(scene.position);
});
for (const id of ["share-position", "share-room", "move-seat", "save-record", "open-record"]) {
  onScene(`#${id}`, async (scene) => {
    const { LINKS } = await import("./links.js").catch(unloaded);
    await LINKS[id](scene, lobby);
  });
}

const code = namedInPath("join");
addEventListener("popstate", () => lobby.follow());
await lobby.follow();
if (code) join(lobby, code);
keepFresh(() => find(".ways").hidden || countChallenges().catch(() => {}));
