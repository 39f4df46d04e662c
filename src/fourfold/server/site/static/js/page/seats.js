// The seats that this browser holds, newest first. It may hold both of one room.

import { request } from "./api.js";
import { recall, remember } from "./storage.js";

const MOST_SEATS = 100;

/** @typedef {Api.SeatKey & {computer?: boolean, challenge?: string}} Seat */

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
export const ownRoomOf = ({ id }) => stored().find((seat) => seat.challenge === id)?.room;

/** How the game stands at each seat. @returns {Promise<Api.GameSummary[]>} */
export async function fetchRooms() {
  const seats = seatKeys();
  return seats.length ? request("api/games", { body: { seats } }) : [];
}

/** Whether a person waits for your move. @param {Api.GameSummary} game */
export const waitsForYou = ({ status, turn, seat, opponent }) =>
  status === "playing" && turn === seat && !opponent?.computer;
