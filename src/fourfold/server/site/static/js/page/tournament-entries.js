// The tournaments that this browser has entered or made, newest first.

import { siteUrl } from "./api.js";
import { forgetSeats, keepSeat } from "./seats.js";
import { recall, remember } from "./storage.js";

const MOST_ENTRIES = 50;

/**
 * @typedef {object} Entry
 * @property {string} tournament
 * @property {string} secret
 * @property {boolean} organiser
 * @property {string} [title]
 * @property {string} [player] the name that it was entered under
 * @property {string} [visited] the latest room that the entrant has been taken to
 */

/** @returns {Entry[]} */
export const entries = () => recall("tournaments", []);

/** @param {string} tournament @param {boolean} organiser */
export const secretOf = (tournament, organiser) =>
  entries().find((entry) => entry.tournament === tournament && entry.organiser === organiser)
    ?.secret;

/** @typedef {{tournament: string, secret: string}} EntryKey a profile's stand-in for a secret is the same everywhere */

/** @param {EntryKey} key @returns {(entry: Entry) => boolean} */
const isEntry =
  ({ tournament, secret }) =>
  (entry) =>
    entry.tournament === tournament && entry.secret === secret;

/** @param {EntryKey} key */
export const entryAt = (key) => entries().find(isEntry(key));

/** @param {EntryKey} key */
const without = (key) => entries().filter((entry) => !isEntry(key)(entry));

/** @param {Entry} entry @returns {boolean} whether it will outlast the page */
export const keepEntry = (entry) =>
  remember(
    "tournaments",
    [{ ...entryAt(entry), ...entry }, ...without(entry)].slice(0, MOST_ENTRIES),
  );

/** @param {EntryKey} key */
export function forgetEntry(key) {
  remember("tournaments", without(key));
  forgetSeats(key.secret);
}

/**
 * A page of the entry's tournament. The link holds the secret where storage doesn't.
 * @param {Entry} entry
 */
export function pageOf(entry, page = "") {
  const url = siteUrl(`tournament/${entry.tournament}${page}`);
  if (!keepEntry(entry)) url.hash = `secret=${entry.secret}&visited=${entry.visited ?? ""}`;
  return url;
}

/** @param {Api.EntrantSeat} seat */
export function roomOf(seat) {
  const url = siteUrl(`room/${seat.room}`);
  if (!keepSeat(seat)) url.hash = `seat=${seat.secret}`;
  return url;
}
