// The seats that this browser holds, newest first. It may hold both of one room.

import { request } from "./api.js";
import { recall, remember } from "./storage.js";

const MOST_SEATS = 100;

/** In place of a secret, for a seat that the visitor's profile owns. */
export const BY_PROFILE = "profile";

/** @typedef {Api.SeatKey & {computer?: boolean, challenge?: string, joined?: boolean}} Seat `joined` to the profile */

/** @returns {Seat[]} */
const stored = () => recall("seats", []);

/** @returns {Api.SeatKey[]} */
export const seatKeys = () => stored().map(({ room, secret }) => ({ room, secret }));

/** @param {string} room */
export const secretsFor = (room) =>
  stored().flatMap((seat) => (seat.room === room ? [seat.secret] : []));

/**
 * @param {Seat} seat
 * @returns {boolean} whether it will outlast the page
 */
export function keepSeat(seat) {
  if (seat.secret === BY_PROFILE) return true;
  // An entrant has one secret for all their rooms.
  const same = (/** @type {Seat} */ { room, secret }) =>
    room === seat.room && secret === seat.secret;
  const seats = [{ ...stored().find(same), ...seat }, ...stored().filter((other) => !same(other))];
  if (seats.length > MOST_SEATS) {
    // Quick games against the computer must not push out a long game with a friend.
    const oldest = seats.findLastIndex((seat) => seat.computer);
    seats.splice(oldest > 0 ? oldest : -1, 1);
  }
  return remember("seats", seats);
}

/** Drops the seats of a secret that another has replaced. @param {string} secret */
export const forgetSeats = (secret) =>
  remember(
    "seats",
    stored().filter((seat) => seat.secret !== secret),
  );

/** The room of an open challenge, if it is this browser's own. @param {Api.Challenge} challenge */
export const ownRoomOf = ({ id, room }) =>
  room ?? stored().find((seat) => seat.challenge === id)?.room;

/** Joins to the profile any seats that aren't yet, so that they outlast this browser's storage. */
export async function adoptSeats() {
  const seats = stored().flatMap(({ room, secret, joined }) => (joined ? [] : [{ room, secret }]));
  if (!seats.length) return;
  await request("api/seats", { body: { seats } });
  const sent = (/** @type {Seat} */ seat) => seats.some(({ room }) => room === seat.room);
  remember(
    "seats",
    stored().map((seat) => (sent(seat) ? { ...seat, joined: true } : seat)),
  );
}

/** How the game stands at each seat, the most urgent first. @returns {Promise<Api.GameSummary[]>} */
export const fetchRooms = () =>
  request("api/games", stored().length ? { body: { seats: seatKeys(), profile: true } } : {});
