// Open challenges: counted on the "Play anyone" button, and listed in its dialog.

import { request } from "../page/api.js";
import { openDialog, showProblem, submit } from "../page/dialogs.js";
import { button, find, html, showCount } from "../page/dom.js";
import { termsOf } from "../page/words.js";
import { invite } from "./friends.js";
import { nameField } from "./names.js";

const REFRESH_MS = 4000;

let refresher = 0;

/** @returns {Promise<Api.Challenge[]>} */
export async function countChallenges() {
  const challenges = await request("api/challenges");
  showCount("#challenges-badge", challenges.length, "waiting");
  return challenges;
}

/** @param {import("./lobby.js").Lobby} lobby @param {{title: string, rules: string}} game */
export function listChallenges(lobby, game) {
  const name = nameField("#challenges-dialog");
  const dialog = openDialog("#challenges-dialog");
  find("#post-challenge").onclick = () => {
    name();
    dialog.close();
    invite(lobby, game, "anyone");
  };

  /** @param {Api.Challenge} challenge */
  function row(challenge) {
    const who = html("strong", {}, html("bdi", {}, challenge.name || "A guest"));
    const about = html("span", {}, who, html("small", {}, termsOf(challenge, challenge.clock)));
    const take = () => submit(dialog, () => lobby.join({ challenge: challenge.id }, name()));
    return html(
      "li",
      { class: "listed" },
      about,
      button("Play", take, { class: "button primary" }),
    );
  }

  /** @type {string | undefined} */
  let shown;
  async function refresh() {
    if (!dialog.open) return clearInterval(refresher);
    const challenges = await countChallenges().catch((error) => showProblem(dialog, error));
    const ids = challenges?.map(({ id }) => id).join();
    if (ids === shown) return;
    if (shown === undefined) showProblem(dialog, "");
    shown = ids;
    const none = html("li", { class: "quiet" }, "Nobody is waiting just now.");
    if (challenges) find("#challenges").replaceChildren(...(ids ? challenges.map(row) : [none]));
  }
  clearInterval(refresher);
  refresher = setInterval(refresh, REFRESH_MS);
  refresh();
}
