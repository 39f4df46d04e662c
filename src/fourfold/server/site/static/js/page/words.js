// The same words for the same things, everywhere on the site.

export const COLOURS = { first: "Red", second: "Yellow" };

/** @type {Api.Player[]} */
export const PLAYERS = ["first", "second"];

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Api.Player} player @returns {Api.Player} */
export const opponentOf = (player) => (player === "first" ? "second" : "first");

/** @typedef {Api.LiveControl | Api.DailyControl | null | undefined} ClockControl */

/** @param {ClockControl} control */
function clockName(control) {
  if (!control) return "No clock";
  if ("days" in control) return `${control.days} day${control.days === 1 ? "" : "s"} a move`;
  return `${control.minutes} min${control.increment ? ` + ${control.increment} s` : ""}`;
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
    return name === "line" ? `${value} in a row` : (choices[`${game},${option}`] ?? option);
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
  [gameName(game), game.start && "From a set position", clockName(control), rated && "Rated"]
    .filter(Boolean)
    .join(" · ");

/** "Red wins", which the outcome's explanation follows. @param {Api.Outcome} outcome */
export const resultOf = ({ winner }) => (winner ? `${COLOURS[winner]} wins` : "Draw");

/** "Red dropped in column 4" @param {Api.PlayedMove} move */
export const told = (move) => `${COLOURS[move.player]} ${move.told}`;

/** For someone who steps through a game. @param {Api.Position} position */
export function placeInGame({ moves, recent }) {
  const last = recent.at(-1);
  return last ? `Move ${moves.length}: ${told(last)}.` : "The start.";
}
