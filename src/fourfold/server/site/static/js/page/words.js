// The same words for the same things, everywhere on the site.

export const COLOURS = { first: "Red", second: "Yellow" };

/** @type {Api.Player[]} */
export const PLAYERS = ["first", "second"];

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Api.Player} player @returns {Api.Player} */
export const opponentOf = (player) => (player === "first" ? "second" : "first");

/** @param {Api.LiveControl | Api.DailyControl | null | undefined} control */
export function clockName(control) {
  if (!control) return "No clock";
  if ("days" in control) return `${control.days} day${control.days === 1 ? "" : "s"} a move`;
  return `${control.minutes} min${control.increment ? ` + ${control.increment} s` : ""}`;
}

/**
 * "Pop Out · size 8x7", from a game's title and its full name.
 * @param {{title: string, rules: string}} game
 */
export function gameName({ title, rules }) {
  const options = rules.split(",").slice(1);
  return [title, ...options.map((option) => option.replace("=", " "))].join(" · ");
}
