// The dialogs that lead to a game with another person: inviting, and joining by a code.

import { request } from "../page/api.js";
import { openDialog, showProblem, submit } from "../page/dialogs.js";
import { find, html, valueOf } from "../page/dom.js";
import { gameName, termsOf } from "../page/words.js";
import { nameField } from "./names.js";

/** @import { Lobby } from "./lobby.js" */

const WORDS = {
  friend: ["Play a friend", "Get a code"],
  anyone: ["Challenge anyone", "Post the challenge"],
};

/**
 * @param {Lobby} lobby
 * @param {{title: string, rules: string}} game
 * @param {"friend" | "anyone"} opponent
 */
export function invite(lobby, game, opponent) {
  const form = find("#friend-form", HTMLFormElement);
  const name = nameField("#friend-dialog");
  [find("#friend-title").textContent, find("#friend-submit").textContent] = WORDS[opponent];
  find("#friend-game").textContent = gameName(game);
  const dialog = openDialog("#friend-dialog");
  form.onsubmit = (event) => {
    event.preventDefault();
    const [side, clock] = [valueOf(form, "side"), JSON.parse(valueOf(form, "clock"))];
    submit(dialog, () => lobby.host({ rules: game.rules, opponent, side, name: name(), clock }));
  };
}

/**
 * Only pressing Join takes a seat.
 * @param {Lobby} lobby
 * @param {string} [code] from an invitation's link
 */
export function join(lobby, code = "") {
  const field = find("#join-code", HTMLInputElement);
  const name = nameField("#join-dialog");
  const about = find("#join-about");
  field.value = code;
  about.replaceChildren();
  const dialog = openDialog("#join-dialog");
  field.oninput = () => about.replaceChildren();
  find("#join-form").onsubmit = (event) => {
    event.preventDefault();
    // People paste the whole link too.
    const typed = field.value.trim().replace(/^.*\/join\//, "");
    submit(dialog, () => lobby.join({ code: typed }, name()));
  };
  if (!code) return;
  find("#join-submit").focus();
  request(`api/invitations/${encodeURIComponent(code)}`).then(
    (/** @type {Api.Challenge} */ offer) => {
      const host = html("bdi", {}, offer.name || "A friend");
      about.append(host, ` invites you to ${termsOf(offer, offer.clock)}.`);
    },
    (error) => showProblem(dialog, error),
  );
}
