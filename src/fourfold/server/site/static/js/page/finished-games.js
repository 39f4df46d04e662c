// The latest games finished on a shared device. The server never sees them, and a link has no
// place for a game's names and ending, so "Your games" and a review take them from here.

import { recall, remember } from "./storage.js";

const MOST_KEPT = 50;

/**
 * The first release kept no title or date, and also kept the latest game of each room here.
 * @typedef {{record: Api.GameRecord, title?: string, ended?: string}} FinishedGame
 */

/** Newest first. @returns {FinishedGame[]} */
export const finishedGames = () => recall("finished", []);

/** @param {import("./api.js").GameLine} game */
export const gameKey = ({ rules, start, moves }) => [rules, start ?? "", moves.join(" ")].join("|");

/** A game that is kept already keeps its date. @param {Api.GameRecord} record @param {string} title */
export function keepFinished(record, title) {
  const games = finishedGames();
  if (games.some((game) => gameKey(game.record) === gameKey(record))) return;
  const ended = new Date().toISOString();
  remember("finished", [{ record, title, ended }, ...games].slice(0, MOST_KEPT));
}

/** @param {string} rules @param {string} moves @param {string | null} [start] */
export const finishedGame = (rules, moves, start) =>
  finishedGames().find(
    ({ record }) => gameKey(record) === gameKey({ rules, start, moves: [moves] }),
  )?.record;
