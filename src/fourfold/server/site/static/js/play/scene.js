// What a game, however it is played, tells the table; and the words that the table makes of it.

import { t, tc } from "../page/language.js";
import { COLOURS, LEVELS, PLAYERS, capitalised, isolated } from "../page/words.js";

/**
 * @typedef {{label: string, run?: () => unknown, link?: URL, disabled?: boolean, primary?: boolean}} Action
 * @typedef {{headline: string, detail: string, note?: string}} Status
 *
 * @typedef {object} Matter something that wants the player's attention, such as an offer
 * @property {string} kind
 * @property {string} text in which "{time}" stands for the countdown
 * @property {import("../page/countdown.js").Countdown} [countdown]
 * @property {string} [afterwards] the text once that has run out
 * @property {Action[]} [actions]
 *
 * @typedef {object} PlayerCard
 * @property {string} name
 * @property {Api.Occupant["kind"]} [kind] unless it is a guest, the name is a profile's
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
 * @property {"before" | "waiting" | "during" | "after"} phase "before" lasts until your first move
 * @property {Action[]} actions the few that the panel shows
 * @property {Action[]} [more] for the menu
 * @property {Matter} [matter]
 * @property {Matter} [aside] an offer of the site's, which takes nothing's place
 * @property {Partial<Status>} [status] replaces parts of the usual one
 * @property {string} [level] the computer's
 * @property {number} [clockRead] when the room's clocks were read; missing while offline
 * @property {{move: string, late: boolean}} [unsent] a move that the server hasn't answered
 * @property {Api.Snapshot} [room]
 * @property {Record<number, string>} [comments] by ply
 *
 * @typedef {object} Game
 * @property {"computer" | "device" | "people"} mode
 * @property {(move: Api.LegalMove) => Promise<void>} play resolves once the table has its scene
 * @property {() => Promise<void>} fill leaves the set-up to chance
 * @property {(order: import("./unsent.js").Order) => Promise<void>} [send] in a room
 * @property {string | null} [secret] of the seat, in a room
 * @property {() => void} close after this it shows nothing more
 */

/** @param {Scene} scene @param {Api.Player} player */
const isYou = ({ sides }, player) => sides.length === 1 && sides[0] === player;

/** @param {Scene} scene */
export function mayMove({ position, outcome, sides, room }) {
  if (outcome || !position.turn || (room && (room.status !== "playing" || room.paused)))
    return false;
  return sides.includes(position.turn);
}

/** @param {Api.Position} position @param {Api.Player} player */
export const hasMoved = ({ movers }, player) => movers.includes(player === "first" ? "1" : "2");

/** @param {Scene} scene @param {Api.Player} player */
const nameOf = (scene, player) => isolated(scene.players[player].name);

/** @param {Scene} scene @returns {Status} */
export function statusOf(scene) {
  if (scene.unsent?.late)
    return {
      headline: t("Your move is not sent yet"),
      detail: t("It goes as soon as the server answers"),
    };
  return { note: noticeOf(scene), ...usualStatus(scene), ...scene.status };
}

/** What the last move did unseen, such as costing a turn; or yours, where the computer has answered it. @param {Scene} scene */
function noticeOf({ position: { recent }, level, sides, outcome }) {
  const [previous, last] = [recent.at(-2), recent.at(-1)];
  const answered = level && previous?.player === sides[0] && last?.player !== sides[0];
  return outcome ? "" : last?.notice || (answered ? previous.notice : "");
}

/** @param {Scene} scene @returns {Status} */
function usualStatus(scene) {
  const { outcome, position, sides } = scene;
  if (outcome) {
    const { winner, explanation, cause: detail = explanation } = outcome;
    if (!winner) return { headline: tc("a result", "Draw"), detail };
    return {
      headline: isYou(scene, winner)
        ? t("You win")
        : t("{player} wins", { player: nameOf(scene, winner) }),
      detail,
    };
  }
  const turn = position.turn ?? "first";
  if (isYou(scene, turn)) return { headline: t("Your turn"), detail: position.prompt };
  const detail =
    sides.length === 1 ? t("You play {player}", { player: COLOURS[sides[0]] }) : position.prompt;
  return { headline: t("{player} to move", { player: nameOf(scene, turn) }), detail };
}

/** @param {Scene} scene @returns {Api.GameRecord} */
export function recordOf({ position: { rules, start, moves }, outcome, players, comments }) {
  const [first, second] = PLAYERS.map((player) => players[player].recorded ?? "");
  return { rules, start, moves, first, second, outcome, comments };
}

/** @param {string} level @returns {PlayerCard} */
export const computerCard = (level) => ({
  name: t("Computer"),
  recorded: `Computer (${capitalised(level)})`,
  note: LEVELS[level],
});

/** Whoever plays the computer. @param {Api.Player} side @returns {PlayerCard} */
export const yourCard = (side) => ({ name: tc("a player's name", "You"), note: COLOURS[side] });
