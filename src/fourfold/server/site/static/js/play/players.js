// The two players: names, presence, score and clocks.

import { duration, leftOf } from "../page/countdown.js";
import { find, html } from "../page/dom.js";
import { t } from "../page/language.js";
import { nameTag } from "../page/profile.js";
import { COLOURS, PLAYERS } from "../page/words.js";

const LOW_SECONDS = 20;

/** The seconds on view. They stand still while the server can't be heard. */
const faces = { clock: /** @type {Api.Clock | null} */ (null), first: 0, second: 0 };
let ticker = 0;

/** @param {import("./scene.js").Scene} scene */
export function showPlayers({ players, room, position, outcome, clockRead }) {
  const clock = room?.clock;
  const cards = PLAYERS.map((player) => {
    const { name, kind, note, present, score } = players[player];
    const moving = !outcome && position.turn === player && (!room || room.status === "playing");
    return html(
      "div",
      { class: moving ? "player moving" : "player", "data-player": player },
      html("span", { class: `chip ${player}`, role: "img", "aria-label": COLOURS[player] }),
      html(
        "span",
        { class: "who" },
        nameTag(name, kind),
        note &&
          html("small", { "data-present": present === undefined ? null : String(present) }, note),
      ),
      html(
        "span",
        { class: "tally" },
        clock && html("span", { class: "clock", role: "timer" }),
        score !== undefined &&
          html("span", { class: "score" }, t("Score {points}", { points: points(score) })),
      ),
    );
  });
  find("#players").replaceChildren(...cards);
  clearInterval(ticker);
  if (!clock) return;
  if (clock.running && clockRead) ticker = setInterval(() => tick(clock, clockRead), 200);
  tick(clock, clockRead);
}

/**
 * The server owns the clocks; these only count down from its last word. Only it can say that one
 * has run out, so a running clock stops at a second.
 * @param {Api.Clock} clock
 * @param {number} [since] when it was read
 */
function tick(clock, since) {
  for (const player of PLAYERS) {
    const running = clock.running === player;
    if (running && since) faces[player] = leftOf({ seconds: clock[player], since, floor: 1 });
    else if (faces.clock !== clock)
      faces[player] = Math.max(Number(running), Math.ceil(clock[player]));
    const face = find(`#players [data-player=${player}] .clock`);
    face.textContent = duration(faces[player]);
    face.classList.toggle("running", running && Boolean(since));
    face.classList.toggle("low", faces[player] < LOW_SECONDS);
  }
  faces.clock = clock;
}

/** @param {number} score */
const points = (score) => (score % 1 ? `${Math.floor(score) || ""}½` : String(score));
