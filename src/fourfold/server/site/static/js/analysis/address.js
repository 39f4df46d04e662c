// The analysis page's address: what it names, and how it is written for a place in a game.

import { DEFAULT_RULES, gameUrl, request, siteUrl } from "../page/api.js";
import { finishedGame } from "../page/finished-games.js";
import { t } from "../page/language.js";
import { COLOURS, PLAYERS } from "../page/words.js";

/** @import { GameLine } from "../page/api.js" */
/** @typedef {Api.GameRecord & {id?: string}} KnownGame `id` is the archive's */

/** @returns {Promise<{game: GameLine, record?: KnownGame, reviewed: boolean, ply?: number}>} */
export async function readAddress() {
  const query = new URLSearchParams(location.search);
  const ply = /^\d+$/.test(query.get("ply") ?? "") ? Number(query.get("ply")) : undefined;
  const [, id] = location.pathname.slice(siteUrl("").pathname.length).match(/^game\/(.+)/) ?? [];
  if (id) {
    const record = recordOf(await request(`api/games/${id}`));
    return { game: record, record, reviewed: true, ply };
  }
  const [rules, start] = [query.get("rules") || DEFAULT_RULES, query.get("start")];
  const moves = query.get("moves") ?? "";
  const game = { rules, start, moves: moves.split(" ").filter(Boolean) };
  const reviewed = query.has("review");
  const [winner, reason] = [PLAYERS.find((p) => p === query.get("winner")), query.get("reason")];
  const outcome = reason && withCause({ winner: winner ?? null, reason, explanation: "" });
  const kept = reviewed ? finishedGame(rules, moves, start) : undefined;
  return { game, record: kept ?? (outcome ? { ...game, outcome } : undefined), reviewed, ply };
}

/** @param {KnownGame} game @param {number} ply @param {boolean} reviewed */
export function addressOf(game, ply, reviewed) {
  // Without a ply, a review opens at the move that mattered.
  const place = { ply: reviewed || ply < game.moves.length ? String(ply) : "" };
  if (game.id) return siteUrl(`game/${game.id}`, place);
  const ending = { winner: game.outcome?.winner ?? "", reason: game.outcome?.reason ?? "" };
  return gameUrl("analysis", game, { ...place, ...ending, review: reviewed ? "1" : "" });
}

/** @param {Api.ArchivedGame} archived @returns {KnownGame} */
function recordOf({ id, rules, start, moves, first, second, outcome, ended }) {
  /** @param {Api.ArchivedPlayer} player */
  const nameOf = ({ name, computer }) => (computer ? `Computer (${computer})` : name);
  const names = { first: nameOf(first), second: nameOf(second) };
  const tags = { Date: ended.slice(0, 10) };
  return { id, rules, start, moves, ...names, outcome: withCause(outcome), tags };
}

/**
 * Says why a game ended off the board. For an ending on it, the position does.
 * @param {Api.PlainOutcome} outcome
 * @returns {Api.Outcome}
 */
function withCause(outcome) {
  const loser = outcome.winner === "first" ? COLOURS.second : COLOURS.first;
  /** @type {Record<string, string>} */
  const causes = {
    resignation: t("{loser} resigned.", { loser }),
    agreement: t("The players agreed on the result."),
    timeout: t("Time ran out."),
    abandonment: t("The game was abandoned."),
  };
  return { ...outcome, cause: Object.hasOwn(causes, outcome.reason) ? causes[outcome.reason] : "" };
}
