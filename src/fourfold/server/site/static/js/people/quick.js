// Quick pairing: pick a game and a pace, and wait.

import { request, siteUrl } from "../page/api.js";
import { find, valueOf } from "../page/dom.js";
import { t, tn } from "../page/language.js";
import { nameField } from "../page/names.js";
import { ownProfile } from "../page/profile.js";
import { showSeeking, startSeeking, stopSeeking } from "../page/seeking.js";
import { complain, onPress } from "../page/voice.js";

const form = find("#quick-form", HTMLFormElement);
const name = nameField("#quick");
/** @type {Api.PairingPool[]} */
let pools = [];

const chosen = () => ({
  rules: valueOf(form, "rules"),
  clock: JSON.parse(valueOf(form, "clock")),
});

function showPool() {
  const { rules, clock } = chosen();
  const same = (/** @type {Api.PairingPool} */ pool) =>
    pool.rules === rules && JSON.stringify(pool.clock) === JSON.stringify(clock);
  const here = pools.find(same)?.waiting ?? 0;
  const all = pools.reduce((sum, pool) => sum + pool.waiting, 0);
  find("#quick-count").textContent = all
    ? tn(
        "{count} player is waiting, {here} for this game and pace.",
        "{count} players are waiting, {here} for this game and pace.",
        all,
        { here },
      )
    : t("Nobody is waiting just now.");
  find("#quick-computer", HTMLAnchorElement).href = siteUrl("", { rules }).href;
}

export async function refreshPools() {
  pools = await request("api/pairing");
  showPool();
}

showSeeking((others) => {
  const hadFocus = find("#quick").contains(document.activeElement);
  const changed = form.hidden !== (others !== null);
  form.hidden = others !== null;
  find("#quick-waiting").hidden = others === null;
  find("#quick-computer").hidden = Boolean(others);
  find("#quick-others").textContent = others
    ? tn(
        "{count} other player is waiting. You get the one nearest your rating.",
        "{count} other players are waiting. You get the one nearest your rating.",
        others,
      )
    : t("Nobody else is waiting yet. You are taken to your game when someone comes.");
  if (hadFocus && changed) find(others === null ? "#quick-start" : "#quick-stop").focus();
});
form.onchange = showPool;
form.onsubmit = async (event) => {
  event.preventDefault();
  try {
    await startSeeking({ ...chosen(), name: name(), rated: Boolean(valueOf(form, "rated")) });
  } catch (error) {
    complain(error);
  }
};
onPress("#quick-stop", stopSeeking);
ownProfile().then(({ name }) => {
  find("#quick-rated").hidden = !name;
  find("#quick .field:has([name=player])").hidden = Boolean(name);
});
