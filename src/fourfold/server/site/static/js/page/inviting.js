// The dialogs that lead to a game with another person: inviting, and joining by a code.

import { request } from "./api.js";
import { openDialog, showProblem, submit } from "./dialogs.js";
import { find, valueOf } from "./dom.js";
import { t } from "./language.js";
import { nameField } from "./names.js";
import { ownProfile } from "./profile.js";
import { enterTournament, introduce, isTournamentCode } from "./tournament-entering.js";
import { gameName, isolated, termsOf } from "./words.js";

/**
 * @param {{title: string, rules: string, start?: string | null}} game
 * @param {(details: object) => Promise<unknown>} host opens the room
 */
export function invite(game, host) {
  const form = find("#friend-form", HTMLFormElement);
  const name = nameField("#friend-dialog");
  const fromHere = find("#from-here", HTMLInputElement);
  fromHere.checked = Boolean(game.start);
  find("#from-here-choice").hidden = !game.start;
  find("#friend-game").textContent = gameName(game);
  const ratedChoice = find("#rated-choice");
  const isRated = () => !ratedChoice.hidden && Boolean(valueOf(form, "rated"));
  const offerRating = async () => {
    const usual = !fromHere.checked && !(valueOf(form, "rules") || game.rules).includes(",");
    ratedChoice.hidden = !usual || !(await ownProfile()).name;
    find("#friend-form fieldset").hidden = isRated();
  };
  form.onchange = offerRating;
  offerRating();
  const dialog = openDialog("#friend-dialog");
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(dialog, () =>
      host({
        rules: valueOf(form, "rules") || game.rules,
        start: fromHere.checked ? game.start : undefined,
        side: valueOf(form, "side"),
        clock: JSON.parse(valueOf(form, "clock")),
        name: name(),
        rated: isRated(),
        challenge: valueOf(form, "challenge").trim() || undefined,
      }),
    );
  };
}

/**
 * Takes a friend's code or a tournament's. Only pressing Join takes a seat.
 * @param {(code: string, name: string) => Promise<unknown>} join
 * @param {string} [code] from an invitation's link
 */
export function askForCode(join, code = "") {
  const field = find("#join-code", HTMLInputElement);
  const name = nameField("#join-dialog");
  const about = find("#join-about");
  field.value = code;
  about.replaceChildren();
  const dialog = openDialog("#join-dialog");
  // People paste the whole link too.
  const typed = () => field.value.trim().replace(/^.*\/join\//, "");
  const label = find("#join-dialog .field:has([name=player]) > span");
  const askName = () =>
    (label.textContent = isTournamentCode(typed()) ? t("Your name") : t("Your name (optional)"));
  askName();
  field.oninput = () => {
    about.replaceChildren();
    askName();
  };
  find("#join-form").onsubmit = (event) => {
    event.preventDefault();
    submit(dialog, () => (isTournamentCode(typed()) ? enterTournament : join)(typed(), name()));
  };
  if (!code) return dialog;
  if (isTournamentCode(code)) {
    find("#join-dialog [name=player]").focus();
    introduce(code).then(
      (text) => (about.textContent = text),
      (error) => showProblem(dialog, error),
    );
    return dialog;
  }
  find("#join-submit").focus();
  request(`api/invitations/${encodeURIComponent(code)}`).then(
    (/** @type {Api.Challenge} */ offer) => {
      const terms = termsOf(offer, offer.clock, offer.rated);
      about.textContent = offer.name
        ? t("{name} invites you to {game}.", { name: isolated(offer.name), game: terms })
        : t("A friend invites you to {game}.", { game: terms });
    },
    (error) => showProblem(dialog, error),
  );
  return dialog;
}
