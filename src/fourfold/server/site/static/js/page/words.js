// The same words for the same things, everywhere on the site.

import { t, tc, tn } from "./language.js";

export const COLOURS = { first: t("Red"), second: t("Yellow") };

/** The computer's strengths, and the puzzles' grades. @type {Record<string, string>} */
export const LEVELS = {
  easy: t("Easy"),
  medium: t("Medium"),
  hard: t("Hard"),
  best: tc("the computer's strength", "Best"),
};

/** @type {Api.Player[]} */
export const PLAYERS = ["first", "second"];

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
export const sentence = (text) => capitalised(text) + (/[.?!]$/.test(text) ? "" : ".");

/** @param {Api.Player} player @returns {Api.Player} */
export const opponentOf = (player) => (player === "first" ? "second" : "first");

/** @typedef {Api.LiveControl | Api.DailyControl | null | undefined} ClockControl */

/** @param {ClockControl} control */
function clockName(control) {
  if (!control) return t("No clock");
  if ("days" in control) return tn("{count} day a move", "{count} days a move", control.days);
  const { minutes, increment: seconds } = control;
  return seconds
    ? t("{minutes} min + {seconds} s", { minutes, seconds })
    : t("{minutes} min", { minutes });
}

/** A name, set apart so that its writing direction stays its own. @param {string} name */
export const isolated = (name) => (/^[ -~]*$/.test(name) ? name : `\u2068${name}\u2069`);

/** The options in a game's full name, in words: "8×7", "5 in a row". @param {string} rules */
export function optionsOf(rules) {
  const [game, ...options] = rules.split(",");
  const choices = JSON.parse(document.body.dataset.choices ?? "{}");
  return options.map((option) => {
    const [name, value] = option.split("=");
    if (name === "size") return value.replace("x", "×");
    return name === "line"
      ? t("{line} in a row", { line: value })
      : (choices[`${game},${option}`] ?? option);
  });
}

/** "Pop Out · 8×7" @param {{title: string, rules: string}} game */
export const gameName = ({ title, rules }) => [title, ...optionsOf(rules)].join(" · ");

/**
 * "Pop Out · No clock"
 * @param {{title: string, rules: string, start?: string | null}} game
 * @param {ClockControl} control
 * @param {boolean} [rated]
 */
export const termsOf = (game, control, rated) =>
  [
    gameName(game),
    game.start && t("From a set position"),
    clockName(control),
    rated && tc("a game or a tournament", "Rated"),
  ]
    .filter(Boolean)
    .join(" · ");

/** "Red wins", or "Draw". @param {Api.PlainOutcome} outcome */
export const resultOf = ({ winner }) =>
  winner ? t("{player} wins", { player: COLOURS[winner] }) : tc("a result", "Draw");

/** For someone who steps through a game. @param {Api.Position} position */
export function placeInGame({ moves, recent }) {
  const last = recent.at(-1);
  return last
    ? t("Move {ply}: {move}", { ply: moves.length, move: last.sentence })
    : t("The start.");
}
