// The two players: names, presence, score and clocks.

import { find, html } from "../page/dom.js";
import { COLOURS, PLAYERS } from "../page/words.js";

const LOW_SECONDS = 20;

/** The server owns the clocks; these only count down from its last word. @type {{clock: Api.Clock, at: number} | null} */
let reading = null;
let ticker = 0;

/** @param {import("./scene.js").Scene} scene */
export function showPlayers({ players, room, position, outcome }) {
  const clock = room?.clock;
  const cards = PLAYERS.map((player) => {
    const { name, note, present, score } = players[player];
    const moving = !outcome && position.turn === player && room?.status !== "waiting";
    return html(
      "div",
      { class: moving ? "player moving" : "player", "data-player": player },
      html("span", { class: `chip ${player}`, role: "img", "aria-label": COLOURS[player] }),
      html(
        "span",
        { class: "who" },
        html("bdi", {}, name),
        note &&
          html("small", { "data-present": present === undefined ? null : String(present) }, note),
      ),
      html(
        "span",
        { class: "tally" },
        clock && html("span", { class: "clock", role: "timer" }),
        score !== undefined && html("span", { class: "score" }, `Score ${points(score)}`),
      ),
    );
  });
  find("#players").replaceChildren(...cards);
  if (reading?.clock !== clock) reading = clock ? { clock, at: performance.now() } : null;
  clearInterval(ticker);
  if (clock?.running) ticker = setInterval(tick, 200);
  tick();
}

function tick() {
  if (!reading) return;
  const { clock, at } = reading;
  for (const player of PLAYERS) {
    const running = clock.running === player;
    const left = Math.max(0, clock[player] - (running ? (performance.now() - at) / 1000 : 0));
    const face = find(`#players [data-player=${player}] .clock`);
    face.textContent = duration(Math.ceil(left));
    face.classList.toggle("running", running);
    face.classList.toggle("low", left < LOW_SECONDS);
  }
}

/** @param {number} seconds */
function duration(seconds) {
  const [minutes, hours, days] = [60, 3600, 86400].map((unit) => Math.floor(seconds / unit));
  if (days) return `${days}d ${hours % 24}h`;
  if (hours) return `${hours}h ${minutes % 60}m`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {number} score */
const points = (score) => (score % 1 ? `${Math.floor(score) || ""}½` : String(score));
