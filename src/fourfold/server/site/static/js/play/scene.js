// What a game, however it is played, tells the table; and the words that the table makes of it.

import { COLOURS, capitalised } from "../page/words.js";

/**
 * @typedef {{label: string, run: () => unknown, disabled?: boolean, primary?: boolean}} Action
 *
 * @typedef {object} Seat
 * @property {string} name
 * @property {string} [note] "Hard", "Away"
 * @property {boolean} [present]
 * @property {number} [score]
 *
 * @typedef {object} Scene
 * @property {Api.Position} position
 * @property {Api.Outcome | null} outcome
 * @property {Api.Player[]} sides those played from this page
 * @property {Record<Api.Player, Seat>} seats
 * @property {Action[]} actions
 * @property {[string, string]} [status] replaces the usual headline and detail
 * @property {Api.Snapshot} [room]
 * @property {Record<number, string>} [comments] by ply
 *
 * @typedef {object} Session
 * @property {"computer" | "device" | "people"} mode
 * @property {(move: Api.LegalMove) => Promise<void>} play resolves once the table has its scene
 * @property {() => Promise<void>} fill leaves the set-up to chance
 * @property {() => void} close after this it shows nothing more
 */

/** @param {Scene} scene @param {Api.Player} player */
export const isYou = ({ sides }, player) => sides.length === 1 && sides[0] === player;

/** @param {Scene} scene */
export function mayMove({ position, outcome, sides, room }) {
  if (outcome || !position.turn || (room && room.status !== "playing")) return false;
  return sides.includes(position.turn);
}

/** A name, set apart so that its writing direction stays its own. @param {Scene} scene @param {Api.Player} player */
export function nameOf(scene, player) {
  const name = isYou(scene, player) ? "You" : scene.seats[player].name;
  return /^[ -~]*$/.test(name) ? name : `\u2068${name}\u2069`;
}

/** @param {Scene} scene @returns {[string, string]} a headline and its detail */
export function statusOf(scene) {
  const { outcome, position, status } = scene;
  if (status) return status;
  if (outcome) {
    const { winner, explanation } = outcome;
    if (!winner) return ["Draw", explanation];
    return [isYou(scene, winner) ? "You win" : `${nameOf(scene, winner)} wins`, explanation];
  }
  const turn = position.turn ?? "first";
  if (isYou(scene, turn)) return ["Your turn", position.prompt];
  if (scene.sides.length !== 1) return [`${nameOf(scene, turn)} to move`, position.prompt];
  return [`${nameOf(scene, turn)} to move`, `You play ${COLOURS[scene.sides[0]]}`];
}

/** @param {string} level @returns {Seat} */
export const computerSeat = (level) => ({ name: "Computer", note: capitalised(level) });
