// Offers of a draw, a takeback or a rematch: the one that stands, and what became of the last.

import { t, tc } from "../page/language.js";
import { playSound } from "../page/sound.js";
import { notify } from "../page/voice.js";

const THEIRS = {
  draw: t("Your opponent offers a draw."),
  takeback: t("Your opponent asks to take back a move."),
  rematch: t("Your opponent offers a rematch."),
};
const YOURS = {
  draw: t("You have offered a draw."),
  takeback: t("You have asked to take back your move."),
  rematch: t("You have offered a rematch."),
};
const DECLINED = {
  draw: t("Your opponent declined the draw."),
  takeback: t("Your opponent declined the takeback."),
  rematch: t("Your opponent declined the rematch. They can still offer one."),
};
const WITHDRAWN = {
  draw: t("Your opponent no longer offers a draw."),
  takeback: t("Your opponent no longer asks for a takeback."),
  rematch: t("Your opponent no longer offers a rematch."),
};

/**
 * @param {Api.Snapshot} room
 * @param {import("./connection.js").Connection} connection
 * @returns {import("./scene.js").Matter | undefined}
 */
export function offerMatter({ offer, seat }, connection) {
  if (!offer) return undefined;
  const answer = (/** @type {string} */ type) => () => connection.send({ type, offer: offer.id });
  if (offer.by === seat) {
    const actions = [
      { label: tc("a button: withdraw an offer", "Withdraw"), run: answer("withdraw") },
    ];
    return { kind: "offered", text: YOURS[offer.kind], actions };
  }
  const actions = [
    { label: t("Accept"), run: answer("accept"), primary: true },
    { label: t("Decline"), run: answer("decline") },
  ];
  return { kind: "offer", text: THEIRS[offer.kind], actions };
}

/** Why a finished game has no Rematch. @param {Api.Snapshot} room */
export function whyNoRematch({ can, offer, last_offer: last, seat }) {
  const refused = last?.kind === "rematch" && last.fate === "declined" && last.by === seat;
  return refused && !offer && !can.includes("rematch") ? DECLINED.rematch : undefined;
}

/** Says what has become of offers between two snapshots. @param {Api.Snapshot} before @param {Api.Snapshot} room */
export function tellOfOffers(before, { offer, last_offer: last, seat }) {
  if (!seat) return;
  if (offer && offer.id !== before.offer?.id && offer.by !== seat) playSound("turn");
  if (!last || last.id === before.last_offer?.id) return;
  if (last.by === seat && last.fate === "declined" && last.kind !== "rematch")
    notify(DECLINED[last.kind]);
  if (last.by !== seat && last.fate === "withdrawn") notify(WITHDRAWN[last.kind]);
}
