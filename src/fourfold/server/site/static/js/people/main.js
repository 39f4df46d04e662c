// The page for finding people: the open challenges, and posting one.

import "../page/header.js";
import "../tournament/listing.js";
import { request, siteUrl } from "../page/api.js";
import { button, find, html } from "../page/dom.js";
import { askForCode, invite } from "../page/inviting.js";
import { nameField } from "../page/names.js";
import { joinRoom, openRoom } from "../page/seating.js";
import { keepSeat, ownRoomOf, secretsFor } from "../page/seats.js";
import { keepFresh } from "../page/time.js";
import { complain, onPress, reasonOf } from "../page/voice.js";
import { COLOURS, termsOf } from "../page/words.js";

const REFRESH_MS = 4000;

const name = nameField("#waiting");
/** The challenges on view. @type {string | undefined} */
let listed;

/** The link holds the secret where storage doesn't. @param {Api.SeatKey} seat */
function sitDown(seat) {
  const url = siteUrl(`room/${seat.room}`);
  if (!keepSeat(seat)) url.hash = `seat=${seat.secret}`;
  location.assign(url);
}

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
  const room = ownRoomOf(challenge);
  const who = room ? "Your challenge" : challenge.name || "A guest";
  const terms = [termsOf(challenge, challenge.clock)];
  if (!room) terms.push(`You play ${COLOURS[challenge.side]}`);
  const picture = siteUrl(`pictures/${challenge.rules.split(",")[0]}.svg`).href;
  return html(
    "li",
    { class: "listed" },
    html("img", { src: picture, alt: "" }),
    html(
      "span",
      {},
      html("strong", {}, html("bdi", {}, who)),
      html("small", {}, terms.join(" · ")),
    ),
    room
      ? button("Open", () => sitDown({ room, secret: secretsFor(room)[0] }))
      : button("Play", () => accept(challenge), { class: "button primary" }),
  );
}

async function refresh() {
  const problem = find("#waiting .problem");
  try {
    /** @type {Api.Challenge[]} */
    const challenges = await request("api/challenges");
    const ids = challenges.map(({ id }) => id).join();
    problem.textContent = "";
    if (ids !== listed) find("#challenges").replaceChildren(...challenges.map(row));
    listed = ids;
    find("#nobody").hidden = challenges.length > 0;
    find("#waiting .field").hidden = challenges.every(ownRoomOf);
  } catch (error) {
    problem.textContent = reasonOf(error);
  }
}

onPress("#post-challenge", () =>
  invite({ title: "", rules: "" }, async (details) =>
    sitDown(await openRoom({ ...details, opponent: "anyone" })),
  ),
);
onPress("#enter-code", () =>
  askForCode(async (code, name) => sitDown(await joinRoom({ code }, name))),
);
keepFresh(refresh, REFRESH_MS);
