// The latest finished games. A room forgets its game at a rematch, and a link has no place for a
// game's names and ending, so a review takes them from here.

import { recall, remember } from "./storage.js";

const MOST_KEPT = 20;

/** @returns {{room: string, round: number, record: Api.GameRecord}[]} */
const stored = () => recall("finished", []);

/**
 * One is kept of each room. All games without a rematch share the room "".
 * @param {Api.GameRecord} record
 * @param {{room: string, round: number}} [place]
 */
export function keepFinished(record, { room, round } = { room: "", round: 1 }) {
  const others = stored().filter((game) => game.room !== room);
  remember("finished", [{ room, round, record }, ...others].slice(0, MOST_KEPT));
}

/** @param {{room: string, round: number}} place */
export const previousGame = ({ room, round }) =>
  stored().find((game) => game.room === room && game.round === round - 1)?.record;

/** @param {string} rules @param {string} moves */
export const finishedGame = (rules, moves) =>
  stored().find(({ record }) => record.rules === rules && record.moves.join(" ") === moves)?.record;
