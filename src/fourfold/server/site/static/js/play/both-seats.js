// For a browser that holds both seats of a room, as after opening the opponent's link.

import { Refused, request } from "../page/api.js";
import { openDialog } from "../page/dialogs.js";
import { button, find } from "../page/dom.js";
import { t, tc } from "../page/language.js";
import { keepSeat } from "../page/seats.js";
import { notify } from "../page/voice.js";
import { COLOURS, isolated } from "../page/words.js";

/**
 * Keeps every secret that the server knows, and asks which to use.
 * @param {string} room
 * @param {string[]} secrets the newest first; closing the dialog picks the oldest
 * @returns {Promise<string>}
 */
export async function chooseSeat(room, secrets) {
  const seats = (await Promise.all(secrets.map((secret) => seatOf(room, secret)))).flat();
  if (seats.length === 1) notify(t("That link is damaged, so you keep the seat that you had."));
  if (seats.length < 2) return seats.at(0)?.secret ?? secrets[0];
  keepSeat({ room, secret: seats[0].secret });
  let chosen = seats[1].secret;
  const dialog = openDialog("#seats-dialog");
  const choices = [...seats]
    .sort((a, b) => a.side.localeCompare(b.side))
    .map(({ secret, side, name }) =>
      button(
        name
          ? tc("take that colour", "Play {player}, as {name}", {
              player: COLOURS[side],
              name: isolated(name),
            })
          : tc("take that colour", "Play {player}", { player: COLOURS[side] }),
        () => {
          chosen = secret;
          dialog.close();
        },
      ),
    );
  find("#seats").replaceChildren(...choices);
  await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
  return chosen;
}

/** A list of the secret's seat, which is empty if it has none. @param {string} room @param {string} secret */
async function seatOf(room, secret) {
  try {
    /** @type {Api.Snapshot} */
    const snapshot = await request(`api/rooms/${encodeURIComponent(room)}`, { secret });
    const side = snapshot.seat;
    return side ? [{ secret, side, name: snapshot[side]?.name }] : [];
  } catch (error) {
    if (error instanceof Refused && error.status < 500) return [];
    throw error;
  }
}
