// The seats that this browser holds, newest first.

import { recall, remember } from "./storage.js";

const MOST_SEATS = 100;

/** @typedef {Api.SeatKey & {computer?: boolean}} Seat */

/** @returns {Seat[]} */
const stored = () => recall("seats", []);

/** @returns {Api.SeatKey[]} */
export const seatKeys = () => stored().map(({ room, secret }) => ({ room, secret }));

/** @param {string} room */
export const secretFor = (room) => stored().find((seat) => seat.room === room)?.secret ?? null;

/**
 * @param {Seat} seat
 * @returns {boolean} whether it will outlast the page
 */
export function keepSeat({ room, secret, computer }) {
  const seats = [{ room, secret, computer }, ...stored().filter((seat) => seat.room !== room)];
  if (seats.length > MOST_SEATS) {
    // Quick games against the computer must not push out a long game with a friend.
    const oldest = seats.findLastIndex((seat) => seat.computer);
    seats.splice(oldest > 0 ? oldest : -1, 1);
  }
  return remember("seats", seats);
}

/** @param {string} room */
export function forgetSeat(room) {
  remember(
    "seats",
    stored().filter((seat) => seat.room !== room),
  );
}
