// Requests to our own server, wherever it is mounted.

import { t } from "./language.js";
import { pause } from "./time.js";

export const DEFAULT_RULES = "pop-out";

// This file is at static/VERSION/js/page/.
const ROOT = new URL("../../../../", import.meta.url);
const TIMEOUT_MS = 10_000;

/** The server said no, and why. */
export class Refused extends Error {
  /** @param {Api.Refusal} refusal @param {number} status */
  constructor(refusal, status) {
    super(refusal.reason);
    this.refusal = refusal;
    this.status = status;
  }
}

/** No answer came, so the request may or may not have had its effect. */
export class Unreachable extends Error {
  constructor() {
    super(t("The server can't be reached. Check your connection, and try again."));
  }
}

/**
 * @param {string} path relative to the site's root
 * @param {Record<string, string>} [query] empty values are left out
 */
export function siteUrl(path, query = {}) {
  const url = new URL(path, ROOT);
  for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, value);
  return url;
}

/**
 * What names a game as it stands. Without a `start` it began as its rules say.
 * @typedef {{rules: string, start?: string | null, moves: string[]}} GameLine
 */

/**
 * An address that names a game and its moves.
 * @param {string} path
 * @param {GameLine} game
 * @param {Record<string, string>} [more]
 */
export const gameUrl = (path, { rules, start, moves }, more) =>
  siteUrl(path, { rules, start: start ?? "", moves: moves.join(" "), ...more });

/**
 * For `import(…).catch(unloaded)`. A browser doesn't ask again for a script that failed to load.
 * @returns {never}
 */
export function unloaded() {
  throw new Error(t("A part of the page didn't load. Check your connection, and reload."));
}

/**
 * GET, or POST if there is a body. Resolves to the answer's JSON, or if asked to its text.
 * @param {string | URL} path
 * @param {{body?: object, secret?: string | null, text?: boolean}} [options]
 * @returns {Promise<any>}
 */
export async function request(path, { body, secret, text } = {}) {
  const headers = new Headers();
  if (secret) headers.set("Authorization", `Bearer ${secret}`);
  if (body)
    headers.set("Content-Type", `application/${body instanceof Blob ? "octet-stream" : "json"}`);
  let response, answer;
  try {
    response = await fetch(new URL(path, ROOT), {
      method: body ? "POST" : "GET",
      body: body instanceof Blob ? body : JSON.stringify(body),
      headers,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    answer = await (text && response.ok ? response.text() : response.json());
  } catch {
    // A proxy's own refusal isn't JSON.
    if (response && response.status >= 400 && response.status < 500) {
      const reason = t("The request was refused ({status}).", {
        status: `${response.status} ${response.statusText}`,
      });
      throw new Refused({ error: "refused", reason }, response.status);
    }
    throw new Unreachable();
  }
  if (!response.ok) throw new Refused(answer, response.status);
  return answer;
}

/**
 * Repeats a request that is safe to repeat, until an answer comes or it is no longer wanted.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {(failures: number) => boolean} wanted
 */
export async function persist(attempt, wanted) {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Unreachable) || !wanted(failures + 1)) throw error;
      await pause(backoff(failures));
    }
  }
}

/**
 * Milliseconds to wait, spread out so that a restarted server isn't met by everyone at once.
 * @param {number} failures
 */
export function backoff(failures) {
  return Math.min(4000, 300 * 2 ** failures) * (0.5 + Math.random() / 2);
}

/** `crypto.randomUUID` is missing on plain HTTP. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} rules
 * @param {string[]} moves
 * @param {{start?: string | null, fill?: boolean, warn?: boolean}} [wishes] the position where the
 *   moves begin; to finish a set-up at random; to flag bad pops
 * @returns {Promise<Api.Position>}
 */
export function fetchPosition(rules, moves, { start, fill, warn } = {}) {
  const seed = fill ? String(Math.floor(Math.random() * 1e9)) : "";
  return request(
    gameUrl("api/position", { rules, start, moves }, { fill: seed, warn: warn ? "true" : "" }),
  );
}
