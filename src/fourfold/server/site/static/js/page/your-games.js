// "Your games": this browser's seats, those that wait for you first.

import { request, siteUrl } from "./api.js";
import { openDialog, showProblem } from "./dialogs.js";
import { find, html, showCount } from "./dom.js";
import { seatKeys } from "./seats.js";
import { gameName } from "./words.js";

/** @param {Api.GameSummary} game */
const yourTurn = (game) => game.status === "playing" && game.turn === game.seat;

/** @param {Api.GameSummary} game */
const urgency = (game) =>
  yourTurn(game) ? (game.opponent?.computer ? 1 : 0) : game.status === "over" ? 3 : 2;

/** @returns {Promise<Api.GameSummary[]>} */
async function fetchGames() {
  const seats = seatKeys();
  /** @type {Api.GameSummary[]} */
  const games = seats.length ? await request("api/games", { body: { seats } }) : [];
  const age = (/** @type {Api.GameSummary} */ game) => seats.findIndex((s) => s.room === game.room);
  return games
    .filter((game) => game.status !== "cancelled")
    .sort((a, b) => urgency(a) - urgency(b) || age(a) - age(b));
}

/** Counts the other games in which a person waits for your move. */
export async function refreshBadge() {
  const games = await fetchGames().catch(() => []);
  const waiting = games.filter((g) => urgency(g) === 0 && !location.pathname.endsWith(g.room));
  showCount("#games-badge", waiting.length, "waiting for you");
}

export async function openYourGames() {
  const list = find("#games-list");
  list.replaceChildren();
  const dialog = openDialog("#games-dialog");
  try {
    const games = await fetchGames();
    list.replaceChildren(...games.map(row));
    if (!games.length)
      list.append(html("li", { class: "quiet" }, "Games that you start appear here."));
  } catch (error) {
    showProblem(dialog, error);
  }
}

/** @param {Api.GameSummary} game */
function row(game) {
  const { opponent } = game;
  const name = opponent?.computer
    ? `the computer (${opponent.computer})`
    : opponent?.name || "a guest";
  const about = opponent ? ["Against ", html("bdi", {}, name), ` · ${game.plies} played`] : [];
  const link = html(
    "a",
    { href: siteUrl(`room/${game.room}`).href, class: "listed" },
    html("span", { class: `chip ${game.seat}` }),
    html("span", {}, html("strong", {}, gameName(game)), html("small", {}, ...about)),
    html("span", { class: yourTurn(game) ? "tag urgent" : "tag" }, standing(game)),
  );
  return html("li", {}, link);
}

/** @param {Api.GameSummary} game */
function standing({ status, outcome, turn, seat }) {
  if (status === "waiting") return "Not joined yet";
  if (!outcome) return turn === seat ? "Your turn" : "Their turn";
  return !outcome.winner ? "Drawn" : outcome.winner === seat ? "Won" : "Lost";
}
