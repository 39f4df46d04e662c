// Waiting for quick pairing. It goes on from page to page in this tab, so one can play meanwhile.

import { Refused, randomId, request, siteUrl } from "./api.js";
import { button, find, html } from "./dom.js";
import { t } from "./language.js";
import { sitDown } from "./seating.js";
import { pause } from "./time.js";
import { announce, complain } from "./voice.js";

const ASKING_MS = 1500;

/** @type {{id: string} | null} */
let seek = null;
/** @type {(others: number | null) => void} */
let show = showInHeader;

/** Lets a page show the wait in its own way: null, or how many others wait. @param {typeof show} display */
export const showSeeking = (display) => (show = display);

/** @param {object} terms */
export function startSeeking(terms) {
  announce(t("Looking for an opponent."));
  return keepSeeking({ ...terms, id: randomId() });
}

/** @param {{id: string}} asked */
export async function keepSeeking(asked) {
  note(asked);
  while (seek === asked) {
    try {
      /** @type {Api.Seeking} */
      const answer = await request("api/pairing", { body: asked });
      if (seek === asked) take(answer);
    } catch (error) {
      if (error instanceof Refused && error.status < 429) {
        note(null);
        complain(error);
      }
    }
    await pause(ASKING_MS);
  }
}

/** Someone may have been found a moment before, and is not left sitting alone. */
export async function stopSeeking() {
  const id = seek?.id;
  note(null);
  if (id) take(await request("api/pairing/withdraw", { body: { id } }));
}

/** @param {Api.Seeking} answer */
function take({ status, others = 0, seat }) {
  if (status === "waiting") return show(others);
  note(null);
  if (seat) sitDown({ room: seat.room, secret: seat.secret, joined: true });
}

/** @param {typeof seek} asked */
function note(asked) {
  seek = asked;
  if (!asked) show(null);
  try {
    if (asked) sessionStorage.setItem("fourfold.seek", JSON.stringify(asked));
    else sessionStorage.removeItem("fourfold.seek");
  } catch {
    // Where storage is blocked, the wait ends with the page.
  }
}

/** @param {number | null} others */
function showInHeader(others) {
  const nav = find("header nav");
  if ((others === null) === !document.getElementById("seeking-note")) return;
  nav.hidden = others !== null;
  if (others === null) return find("#seeking-note").remove();
  const link = html("a", { href: siteUrl("people").href }, t("Looking for an opponent…"));
  const stop = button(t("Stop"), () => stopSeeking().catch(complain), { class: null });
  nav.after(html("div", { id: "seeking-note" }, link, stop));
}
