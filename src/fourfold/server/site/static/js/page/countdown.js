// Time that runs down from the server's last word.

import { tc } from "./language.js";

/**
 * `seconds` were left at `since`, a `performance.now()`. It stops at `floor`.
 * @typedef {{seconds: number, since: number, floor?: number}} Countdown
 */

/** In whole seconds. @param {Countdown} countdown */
export const leftOf = ({ seconds, since, floor = 0 }) =>
  Math.ceil(Math.max(floor, seconds - (performance.now() - since) / 1000));

/** @param {number} seconds */
export function duration(seconds) {
  const [minutes, hours, days] = [60, 3600, 86400].map((unit) => Math.floor(seconds / unit));
  if (days) return tc("time left, very short", "{days}d {hours}h", { days, hours: hours % 24 });
  if (hours)
    return tc("time left, very short", "{hours}h {minutes}m", { hours, minutes: minutes % 60 });
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
