// The playing page: wires its buttons to the lobby and the table.

import "../page/header.js";
import { request, siteUrl, unloaded } from "../page/api.js";
import { choose, find, showCount } from "../page/dom.js";
import { tn } from "../page/language.js";
import { ownRoomOf } from "../page/seats.js";
import { keepFresh } from "../page/time.js";
import { complain, onPress } from "../page/voice.js";
import { Lobby, namedInPath } from "./lobby.js";
import { showPanel } from "./panel.js";
import { Table } from "./table.js";

/** @import { Scene } from "./scene.js" */

const settings = ["#computer-settings", "#menu-settings"].map((id) => find(id, HTMLFormElement));
const table = new Table(showAround);
const lobby = new Lobby(table);
const loadInviting = () => import("../page/inviting.js").catch(unloaded);

/** @param {Scene} scene */
function showAround(scene) {
  showPanel(scene, table.game?.mode ?? "computer");
  lobby.adopt(scene);
  choose(settings[0], "side", lobby.side);
  for (const form of settings) choose(form, "level", lobby.level);
}

for (const form of settings) {
  form.onchange = ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    if (target.name === "level") lobby.changeLevel(target.value).catch(complain);
    if (target.name === "side")
      lobby.changeSide(/** @type {Api.Player} */ (target.value)).catch(complain);
  };
}

async function changeGame() {
  const { openRulesMenu } = await import("../page/rules-menu.js").catch(unloaded);
  openRulesMenu(lobby.origin.rules, (rules) =>
    table.game?.mode === "device" ? lobby.playOnDevice({ rules, moves: [] }) : lobby.newGame(rules),
  );
}

/** A position that the visitor has set up, and not yet played from, goes with the invitation. */
async function inviteFriend() {
  const { invite } = await loadInviting();
  if (!table.scene) return;
  const { position, phase } = table.scene;
  const { start, moves } = lobby.origin;
  const from = phase !== "before" ? null : moves.length ? position.position : start;
  invite({ ...position, start: from }, (details) => lobby.host(details));
}

/** @param {string} [code] from an invitation's link */
async function enterCode(code) {
  const { askForCode } = await loadInviting();
  const dialog = askForCode((typed, name) => lobby.join(typed, name), code);
  const leave = () => namedInPath("join") && history.replaceState(null, "", siteUrl(""));
  dialog.addEventListener("close", leave, { once: true });
}

async function countChallenges() {
  /** @type {Api.Challenge[]} */
  const challenges = await request("api/challenges");
  const { length } = challenges.filter((challenge) => !ownRoomOf(challenge));
  showCount(
    "#challenges-badge",
    length,
    tn("{count} open challenge", "{count} open challenges", length),
  );
}

/** @param {string} selector @param {(scene: Scene) => unknown} job */
const onScene = (selector, job) => onPress(selector, () => table.scene && job(table.scene));

onScene("#rules-button", changeGame);
onScene("#play-friend", inviteFriend);
onScene("#enter-code", () => enterCode());
onScene("#play-device", () => lobby.playOnDevice(lobby.origin));
onScene("#play-computer", () => lobby.playComputer(lobby.origin, { toMove: true }));
onScene("#menu", async () => {
  const { openMenu } = await import("./menu.js").catch(unloaded);
  openMenu(table, lobby, { changeGame, inviteFriend, enterCode });
});

const code = namedInPath("join");
const withFriend = new URLSearchParams(location.search).get("opponent") === "friend";
addEventListener("popstate", () => lobby.follow());
await lobby.follow();
if (code) enterCode(code).catch(complain);
else if (withFriend && table.scene?.phase === "before") inviteFriend().catch(complain);
keepFresh(() => find("#ways").hidden || countChallenges().catch(() => {}));
