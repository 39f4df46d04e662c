// Anyone's profile: its ratings, their graph, and its rated games.

import "../page/header.js";
import { request, siteUrl } from "../page/api.js";
import { button, find, html, set, svg } from "../page/dom.js";
import { invite } from "../page/inviting.js";
import { t, tn } from "../page/language.js";
import { ownProfile, ratingText } from "../page/profile.js";
import { blockOrReport } from "../page/reporting.js";
import { openRoom, sitDown } from "../page/seating.js";
import { complain, onPress } from "../page/voice.js";
import { archivedEntry } from "../page/your-games.js";

const [WIDTH, HEIGHT] = [300, 100];
const name = find("main").dataset.name ?? "";
const path = `api/profiles/${encodeURIComponent(name)}`;
/** @type {Record<string, string>} */
const titles = JSON.parse(find("main").dataset.titles ?? "{}");

/** @param {string} rules */
async function showGraph(rules) {
  /** @type {Api.RatingChange[]} */
  const changes = await request(`${path}/ratings/${rules}`);
  const values = [changes[0].rating - changes[0].change, ...changes.map(({ rating }) => rating)];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const points = values.map((value, index) => [
    (WIDTH * index) / (values.length - 1),
    high === low ? HEIGHT / 2 : (HEIGHT * (high - value)) / (high - low),
  ]);
  const [least, most] = [low, high].map(Math.round);
  const graph = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("polyline", { points: points.join(" ") }),
  );
  find("#rating-graph").replaceChildren(graph);
  find("#rating-range").textContent = t("{game}, game by game: lowest {least}, highest {most}.", {
    game: titles[rules] ?? rules,
    least,
    most,
  });
  for (const each of find("#ratings").querySelectorAll("button"))
    each.ariaPressed = String(each.dataset.rules === rules);
}

/** @param {[string, Api.GameRating]} entry */
function ratingItem([rules, rating]) {
  const pick = button("", () => showGraph(rules).catch(complain), { "data-rules": rules });
  set(
    pick,
    { class: "listed" },
    html(
      "span",
      {},
      html("strong", {}, titles[rules] ?? rules),
      html("small", {}, tn("{count} game", "{count} games", rating.games)),
    ),
    html("b", {}, ratingText(rating)),
  );
  return html("li", {}, pick);
}

/** @param {string} [after] */
async function listGames(after = "") {
  const older = find("#older-rated");
  older.hidden = true;
  /** @type {Api.PageOfGames} */
  const { games, next } = await request(siteUrl(`${path}/games`, { rated: "true", after }));
  find("#rated-games").append(...games.map((game) => archivedEntry(game).item));
  older.hidden = !next;
  older.onclick = () => listGames(next ?? "").catch(complain);
}

async function showRatings() {
  /** @type {Api.PublicProfile} */
  const { ratings } = await request(path);
  const entries = Object.entries(ratings);
  find("#ratings").replaceChildren(...entries.map(ratingItem));
  find("#unrated").hidden = entries.length > 0;
  find("#rated").hidden = !entries.length;
  if (entries.length) await Promise.all([showGraph(entries[0][0]), listGames()]);
}

onPress("#challenge", () =>
  invite({ title: "", rules: "" }, async (details) =>
    sitDown(await openRoom({ ...details, opponent: "anyone", challenge: name })),
  ),
);
onPress("#report", () => blockOrReport({ name }));
showRatings().catch(complain);
const own = await ownProfile();
find("#settings").hidden = own.name !== name;
find("#challenge").hidden = own.name === name || !("strangers" in document.body.dataset);
find("#report").hidden = own.name === name || !own.kind;
