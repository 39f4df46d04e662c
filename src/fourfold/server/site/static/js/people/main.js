// The page for finding people: the challenges, and posting one.

import "../page/header.js";
import "./tournaments.js";
import { request, siteUrl } from "../page/api.js";
import { button, find, html } from "../page/dom.js";
import { askForCode, invite } from "../page/inviting.js";
import { t, tc } from "../page/language.js";
import { nameField } from "../page/names.js";
import { nameTag, ownProfile } from "../page/profile.js";
import { blockOrReport } from "../page/reporting.js";
import { joinRoom, openRoom, sitDown } from "../page/seating.js";
import { ownRoomOf } from "../page/seats.js";
import { keepFresh } from "../page/time.js";
import { complain, onPress, reasonOf } from "../page/voice.js";
import { COLOURS, termsOf } from "../page/words.js";
import { refreshPools } from "./quick.js";

const REFRESH_MS = 4000;

const name = nameField("#waiting");
/** The challenges on view. @type {string | undefined} */
let listed;
/** Whether the visitor has played here, and so can report someone. */
let known = false;

/** @param {Api.Challenge} challenge */
async function accept({ id }) {
  try {
    sitDown(await joinRoom({ challenge: id }, name()));
  } catch (error) {
    complain(error);
    refresh();
  }
}

/** @param {Api.Challenge} challenge */
function row(challenge) {
  const { id, name, kind, rated, for_you } = challenge;
  const room = ownRoomOf(challenge);
  const terms = [termsOf(challenge, challenge.clock, rated)];
  if (!room && !rated) terms.push(t("You play {player}", { player: COLOURS[challenge.side] }));
  const picture = siteUrl(`pictures/${challenge.rules.split(",")[0]}.svg`).href;
  const decline = () =>
    request(`api/challenges/${id}/decline`, { body: {} }).then(refresh, complain);
  // A profile's name leads to its page, which has this; a guest's name has no other way.
  const reportable = known && !room && name && kind === "guest";
  return html(
    "li",
    { class: "listed" },
    html("img", { src: picture, alt: "" }),
    html(
      "span",
      {},
      html("strong", {}, room ? t("Your challenge") : nameTag(name || t("A guest"), kind)),
      for_you && html("small", {}, t("This challenge is for you.")),
      html("small", {}, terms.join(" · ")),
      reportable &&
        button(tc("a button: report a player", "Report"), () => blockOrReport({ challenge: id }), {
          class: "plain",
        }),
    ),
    html(
      "span",
      { class: "row" },
      room
        ? button(tc("a button", "Open"), () => location.assign(siteUrl(`room/${room}`)))
        : button(tc("a button", "Play"), () => accept(challenge), { class: "button primary" }),
      for_you && button(t("Decline"), decline),
    ),
  );
}

/** @param {string} bot */
const botRow = (bot) =>
  html(
    "li",
    { class: "listed" },
    html("strong", {}, nameTag(bot, "bot")),
    button(tc("a button: challenge someone", "Challenge"), () => postChallenge(bot)),
  );

/** @param {string} whom empty for anyone */
function postChallenge(whom) {
  find("#friend-form [name=challenge]", HTMLInputElement).value = whom;
  invite({ title: "", rules: "" }, async (details) =>
    sitDown(await openRoom({ ...details, opponent: "anyone" })),
  );
}

async function refresh() {
  const problem = find("#waiting .problem");
  try {
    /** @type {[Api.Challenge[], string[], Api.OwnProfile, void]} */
    const [challenges, bots, profile] = await Promise.all([
      request("api/challenges"),
      request("api/bots"),
      ownProfile(),
      refreshPools(),
    ]);
    const ids = [...challenges.map(({ id }) => id), ...bots].join();
    known = Boolean(profile.kind);
    problem.textContent = "";
    if (ids !== listed) {
      find("#challenges").replaceChildren(...challenges.map(row));
      find("#bots").replaceChildren(...bots.map(botRow));
    }
    listed = ids;
    find("#nobody").hidden = challenges.length + bots.length > 0;
    find("#waiting .field").hidden = Boolean(profile.name) || challenges.every(ownRoomOf);
  } catch (error) {
    problem.textContent = reasonOf(error);
  }
}

onPress("#post-challenge", () => postChallenge(""));
onPress("#enter-code", () =>
  askForCode(async (code, name) => sitDown(await joinRoom({ code }, name))),
);
keepFresh(refresh, REFRESH_MS);
