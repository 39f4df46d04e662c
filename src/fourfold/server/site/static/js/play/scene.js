// What a game, however it is played, tells the table; and the words that the table makes of it.

import { COLOURS, PLAYERS, capitalised } from "../page/words.js";

/**
 * @typedef {{label: string, run: () => unknown, disabled?: boolean, primary?: boolean}} Action
 * @typedef {{headline: string, detail: string}} Status
 *
 * @typedef {object} PlayerCard
 * @property {string} name
 * @property {string} [recorded] the name for a record, which "You" and "Red" are not
 * @property {string} [note] "Hard", "Away"
 * @property {boolean} [present]
 * @property {number} [score]
 *
 * @typedef {object} Scene
 * @property {Api.Position} position
 * @property {Api.Outcome | null} outcome
 * @property {Api.Player[]} sides those played from this page
 * @property {Record<Api.Player, PlayerCard>} players
 * @property {Action[]} actions
 * @property {Status} [status] replaces the usual one
 * @property {Api.Snapshot} [room]
 * @property {Record<number, string>} [comments] by ply
 *
 * @typedef {object} Game
 * @property {"computer" | "device" | "people"} mode
 * @property {(move: Api.LegalMove) => Promise<void>} play resolves once the table has its scene
 * @property {() => Promise<void>} fill leaves the set-up to chance
 * @property {() => void} close after this it shows nothing more
 */

/** @param {Scene} scene @param {Api.Player} player */
const isYou = ({ sides }, player) => sides.length === 1 && sides[0] === player;

/** @param {Scene} scene */
export function mayMove({ position, outcome, sides, room }) {
  if (outcome || !position.turn || (room && room.status !== "playing")) return false;
  return sides.includes(position.turn);
}

/** A name, set apart so that its writing direction stays its own. @param {Scene} scene @param {Api.Player} player */
export function nameOf(scene, player) {
  const name = isYou(scene, player) ? "You" : scene.players[player].name;
  return /^[ -~]*$/.test(name) ? name : `\u2068${name}\u2069`;
}

/** @param {Scene} scene @returns {Status} */
export function statusOf(scene) {
  const { outcome, position, sides, status } = scene;
  if (status) return status;
  if (outcome) {
    const { winner, explanation: detail } = outcome;
    if (!winner) return { headline: "Draw", detail };
    return { headline: isYou(scene, winner) ? "You win" : `${nameOf(scene, winner)} wins`, detail };
  }
  const turn = position.turn ?? "first";
  if (isYou(scene, turn)) return { headline: "Your turn", detail: position.prompt };
  const detail = sides.length === 1 ? `You play ${COLOURS[sides[0]]}` : position.prompt;
  return { headline: `${nameOf(scene, turn)} to move`, detail };
}

/** @param {Scene} scene @returns {Api.GameRecord} */
export function recordOf({ position: { rules, moves }, outcome, players, comments }) {
  const [first, second] = PLAYERS.map((player) => players[player].recorded ?? "");
  return { rules, moves, first, second, outcome, comments };
}

/** @param {string} level @returns {PlayerCard} */
export const computerCard = (level) => ({
  name: "Computer",
  recorded: `Computer (${capitalised(level)})`,
  note: capitalised(level),
});

/** Whoever plays the computer. @param {Api.Player} side @returns {PlayerCard} */
export const yourCard = (side) => ({ name: "You", note: COLOURS[side] });
