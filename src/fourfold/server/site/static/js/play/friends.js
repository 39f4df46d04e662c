// The dialogs that lead to a game with another person: inviting, and joining.

import { randomId, request } from "../page/api.js";
import { openDialog, showProblem, submit } from "../page/dialogs.js";
import { button, find, html, valueOf } from "../page/dom.js";
import { seatKeys } from "../page/seats.js";
import { recall, remember } from "../page/storage.js";
import { clockName, gameName } from "../page/words.js";

/** @import { Lobby } from "./lobby.js" */

const CHALLENGES_REFRESH_MS = 4000;

/** Fills in the form's name field, and gives a function that reads and remembers it. @param {HTMLFormElement} form */
function nameField(form) {
  const field = /** @type {HTMLInputElement} */ (form.querySelector("[name=player]"));
  field.value = recall("name", "");
  return () => (remember("name", field.value.trim()), field.value.trim());
}

/** @param {Lobby} lobby @param {{title: string, rules: string}} game */
export function invite(lobby, game) {
  const form = find("#friend-form", HTMLFormElement);
  const name = nameField(form);
  find("#friend-game").textContent = gameName(game);
  const dialog = openDialog("#friend-dialog");
  form.onsubmit = (event) => {
    event.preventDefault();
    const opponent = event.submitter?.dataset.opponent ?? "friend";
    const clock = JSON.parse(valueOf(form, "clock"));
    const details = {
      rules: game.rules,
      opponent,
      side: valueOf(form, "side"),
      name: name(),
      clock,
    };
    submit(dialog, () => lobby.takeSeat("api/rooms", details));
  };
}

/**
 * Only pressing Join takes a seat.
 * @param {Lobby} lobby
 * @param {string} [code] from an invitation's link
 */
export function join(lobby, code = "") {
  const form = find("#join-form", HTMLFormElement);
  const field = find("#join-code", HTMLInputElement);
  const name = nameField(form);
  const about = find("#join-about");
  field.value = code;
  about.replaceChildren();
  const dialog = openDialog("#join-dialog");
  /** Pressing Join again after a lost answer must get the same seat. @type {Record<string, string>} */
  const ids = {};
  /** @param {{code: string} | {challenge: string}} way */
  const take = (way) => {
    const id = (ids[JSON.stringify(way)] ??= randomId());
    return submit(dialog, () =>
      lobby.takeSeat("api/join", { ...way, id, name: name(), seats: seatKeys() }),
    );
  };
  field.oninput = () => about.replaceChildren();
  form.onsubmit = (event) => {
    event.preventDefault();
    // People paste the whole link too.
    take({ code: field.value.trim().replace(/^.*\/join\//, "") });
  };
  if (code) {
    find("#join-submit").focus();
    request(`api/invitations/${encodeURIComponent(code)}`).then(
      (/** @type {Api.Challenge} */ offer) =>
        about.append(html("bdi", {}, offer.name || "A friend"), ` invites you to ${terms(offer)}.`),
      (error) => showProblem(dialog, error),
    );
  }
  listChallenges(dialog, (challenge) => take({ challenge }));
}

/** @param {Api.Challenge} challenge */
const terms = (challenge) => `${gameName(challenge)} · ${clockName(challenge.clock)}`;

let refresher = 0;

/** @param {HTMLDialogElement} dialog @param {(id: string) => void} take */
function listChallenges(dialog, take) {
  const list = find("#challenges");
  let shown = "unknown";
  async function refresh() {
    if (!dialog.open) return clearInterval(refresher);
    /** @type {Api.Challenge[]} */
    const challenges = await request("api/challenges").catch(() => []);
    const ids = challenges.map(({ id }) => id).join();
    if (ids === shown) return;
    shown = ids;
    const rows = challenges.map((challenge) => {
      const who = html("strong", {}, html("bdi", {}, challenge.name || "A guest"));
      const about = html("span", {}, who, html("small", {}, terms(challenge)));
      return html(
        "li",
        { class: "listed" },
        about,
        button("Play", () => take(challenge.id)),
      );
    });
    list.replaceChildren(...rows);
    if (!rows.length)
      list.append(
        html("li", { class: "quiet" }, "None right now. You can post one under “Play a friend”."),
      );
  }
  clearInterval(refresher);
  refresher = setInterval(refresh, CHALLENGES_REFRESH_MS);
  refresh();
}
