// Taking a seat: opening a room, or joining one.

import { persist, randomId, request, siteUrl } from "./api.js";
import { t } from "./language.js";
import { keepSeat, seatKeys } from "./seats.js";
import { recall, remember } from "./storage.js";
import { notify } from "./voice.js";

/** Pressing Join again after a lost answer must get the same seat. @type {Record<string, string>} */
const unansweredJoins = {};

/** @param {{opponent: string} & Record<string, unknown>} details */
export function openRoom(details) {
  const computer = !["friend", "anyone"].includes(details.opponent);
  return takeSeat("api/rooms", { id: randomId(), ...details }, computer);
}

/** @param {{code: string} | {challenge: string}} way @param {string} name */
export async function joinRoom(way, name) {
  const key = JSON.stringify(way);
  const id = (unansweredJoins[key] ??= randomId());
  const seat = await takeSeat("api/join", { ...way, id, name, seats: seatKeys() }, false);
  delete unansweredJoins[key];
  return seat;
}

/** Goes to a seat's room. The link holds the secret where storage doesn't. @param {import("./seats.js").Seat} seat */
export function sitDown(seat) {
  const url = siteUrl(`room/${seat.room}`);
  if (!keepSeat(seat)) url.hash = `seat=${seat.secret}`;
  location.assign(url);
}

/** Keeps a seat, and says once if it won't outlast the page. @param {import("./seats.js").Seat} seat */
export function holdSeat(seat) {
  if (keepSeat(seat) || recall("told-of-storage", false)) return;
  remember("told-of-storage", true);
  notify(
    t(
      "This browser blocks storage, so your games won't be remembered. To keep this seat, save the link under “Move to another device” in the menu.",
    ),
  );
}

/** @param {string} path @param {object} body @param {boolean} computer */
async function takeSeat(path, body, computer) {
  /** @type {Api.Seated} */
  const { room, secret } = await persist(
    () => request(path, { body }),
    (failures) => failures < 4,
  );
  holdSeat({ room, secret, computer, joined: true });
  return { room, secret };
}
