// The standing offer of a draw, a takeback or a rematch, and its answers.

import { find } from "../page/dom.js";
import { playSound } from "../page/sound.js";
import { announce, notify } from "../page/voice.js";
import { showActions } from "./actions.js";

const THEIRS = {
  draw: "Your opponent offers a draw.",
  takeback: "Your opponent asks to take back a move.",
  rematch: "Your opponent offers a rematch.",
};
const YOURS = {
  draw: "You have offered a draw.",
  takeback: "You have asked to take back your move.",
  rematch: "You have offered a rematch.",
};

/** @type {Api.Snapshot | null} */
let last = null;
let withdrawn = -1;

/**
 * @param {Api.Snapshot} room
 * @param {import("./connection.js").Connection["send"]} send
 */
export function showOffer(room, send) {
  const { offer, seat } = room;
  const before = last?.room === room.room ? last : null;
  last = room;
  const lapsed = before?.offer && before.offer.id !== offer?.id ? before.offer : null;
  const unchanged = before?.version === room.version && before.status === room.status;
  if (lapsed && lapsed.by === seat && lapsed.id !== withdrawn && unchanged) {
    notify(`Your opponent declined the ${lapsed.kind}.`);
  }
  find("#offer").hidden = !offer || !seat;
  if (!offer || !seat) return;
  const yours = offer.by === seat;
  const text = (yours ? YOURS : THEIRS)[offer.kind];
  find("#offer-text").textContent = text;
  if (before?.offer?.id !== offer.id) {
    announce(text);
    if (!yours) playSound("turn");
  }
  const answer = (/** @type {string} */ type) => () => {
    if (type === "withdraw") withdrawn = offer.id;
    return send({ type, offer: offer.id });
  };
  showActions(
    find("#offer-answers"),
    yours
      ? [{ label: "Withdraw", run: answer("withdraw") }]
      : [
          { label: "Accept", run: answer("accept"), primary: true },
          { label: "Decline", run: answer("decline") },
        ],
  );
}
