// A seat's commands that the server hasn't answered, oldest first. They outlast the page.

import { recall, remember } from "../page/storage.js";

const MOST_KEPT = 200;

/** @typedef {{type: string} & Record<string, any>} Order */
/** @typedef {Order & {id: string}} Command */

/** Read afresh each time, as other tabs keep theirs here too. @returns {{secret: string, room?: string, command: Command}[]} */
const stored = () => recall("unsent", []);

/** An entrant has one secret for all their rooms. @param {string} room @param {string | null} secret */
export const unsentBy = (room, secret) =>
  stored().flatMap((kept) =>
    kept.secret === secret && (kept.room ?? room) === room ? [kept.command] : [],
  );

/** @param {string} room @param {string | null} secret @param {Command} command */
export function keepUnsent(room, secret, command) {
  remember("unsent", [...stored(), { secret, room, command }].slice(-MOST_KEPT));
}

/** @param {Command} command */
export function forgetUnsent({ id }) {
  remember(
    "unsent",
    stored().filter(({ command }) => command.id !== id),
  );
}
