// Marks what a player reads. The server sends each script with these messages already translated.

/** @typedef {Record<string, string | number>} Parts */

export const LANGUAGE = document.documentElement.lang;

/** A name that has no part stays as it is. @param {string} message @param {Parts} [parts] */
export function t(message, parts = {}) {
  return message.replace(/\{(\w+)\}/g, (whole, name) => String(parts[name] ?? whole));
}

const fill = t;

/** For a message that is unclear alone. @param {string} _context @param {string} message @param {Parts} [parts] */
export function tc(_context, message, parts) {
  return fill(message, parts);
}

/**
 * For a message that depends on a number. A translation is a function, which picks its own form.
 * @param {string | ((count: number) => string)} one
 * @param {string} many
 * @param {number} count
 * @param {Parts} [parts]
 */
export function tn(one, many, count, parts) {
  const message = typeof one === "function" ? one(count) : count === 1 ? one : many;
  return fill(message, { count, ...parts });
}
