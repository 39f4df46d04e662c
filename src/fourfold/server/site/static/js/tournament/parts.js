// What a tournament's page and its projector both show.

import { siteUrl } from "../page/api.js";
import { duration, leftOf } from "../page/countdown.js";
import { find, html } from "../page/dom.js";
import { t, tc } from "../page/language.js";
import { linkCard } from "../page/sharing.js";
import { pointsOf } from "../page/tournament-words.js";

/** What each row was made from. @type {WeakMap<Element, string>} */
const sources = new WeakMap();
let ticker = 0;

/**
 * Shows a row for each item. A row whose item is unchanged stays, and so keeps the keyboard's place.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} items all that a row depends on
 * @param {(item: T) => HTMLElement} make
 */
export function showRows(list, items, make) {
  const focused = document.activeElement;
  const olds = new Map([...list.children].map((row) => [sources.get(row), row]));
  const rows = items.map((item) => {
    const source = JSON.stringify(item);
    const row = olds.get(source) ?? make(item);
    sources.set(row, source);
    return row;
  });
  const kept = new Set(rows);
  for (const old of olds.values()) if (!kept.has(old)) old.remove();
  rows.forEach((row, place) => {
    if (list.children[place] !== row) list.insertBefore(row, list.children[place] ?? null);
  });
  if (focused?.id && focused !== document.activeElement)
    document.getElementById(focused.id)?.focus({ preventScroll: true });
}

/** The code, while someone can enter with it. @param {Api.TournamentSnapshot} tournament */
export const openCode = ({ code, status, latecomers, standings }) =>
  status === "waiting" || latecomers || standings.some(({ vacant }) => vacant) ? code : null;

/** The code, and the link with its QR code. @param {string | null} code */
export function showCode(code) {
  find("#entry").hidden = !code;
  if (!code || find("#code").textContent === code) return;
  const card = linkCard(siteUrl(`join/${code}`));
  const site = new URL("..", card.querySelector("input")?.value);
  find("#code").textContent = code;
  find("#entry-how").textContent = t(
    "Go to {address} and press “Enter a code”, or scan the QR code.",
    { address: site.host + site.pathname.slice(0, -1) },
  );
  find("#entry-link").replaceChildren(card);
}

/**
 * @param {Api.TournamentSnapshot} tournament
 * @param {(standing: Api.Standing) => HTMLElement} [control] a button for each row
 */
export function showStandings({ standings, entrant: you, status, format }, control) {
  const begun = status !== "waiting";
  find("#standings").classList.toggle("unranked", !begun);
  find("#tiebreak").textContent = format === "swiss" ? "Buchholz" : "S-B";
  const items = standings.map((standing) => ({
    ...standing,
    yours: standing.entrant === you,
    editable: Boolean(control),
  }));
  showRows(find("#standings tbody"), items, (item) => {
    const { rank, name, points, tiebreak, withdrawn, paper, vacant, yours } = item;
    const tag = withdrawn
      ? tc("an entrant has", "Withdrawn")
      : vacant
        ? t("Seat free")
        : paper
          ? t("On paper")
          : yours && tc("a player's name", "You");
    return html(
      "tr",
      { class: yours && "yours" },
      html("td", { class: "figure" }, `${rank}`),
      html(
        "th",
        { scope: "row" },
        html("bdi", {}, name),
        tag && html("span", { class: "tag" }, tag),
      ),
      html("td", { class: "figure points" }, pointsOf(points)),
      html("td", { class: "figure quiet" }, pointsOf(tiebreak)),
      html("td", { class: "control" }, control?.(item)),
    );
  });
}

/**
 * Shows a line, or the countdown to the next round while there is one.
 * @param {string} text
 * @param {number | null} seconds
 * @param {number} since
 */
export function showDetail(text, seconds, since) {
  function tick() {
    const left = seconds == null ? null : leftOf({ seconds, since });
    const counted = left
      ? t("The next round begins in {time}.", { time: duration(left) })
      : t("The next round is being paired.");
    find("#detail").textContent = left == null ? text : counted;
  }
  clearInterval(ticker);
  if (seconds != null) ticker = setInterval(tick, 250);
  tick();
}

/**
 * The organiser's button for the next round, while one can begin.
 * @param {import("./attendance.js").Attendance} attendance
 * @returns {import("../play/scene.js").Action[]}
 */
export function startAction(attendance) {
  const { snapshot, organiser } = attendance;
  if (!organiser || !snapshot?.round_over || snapshot.status === "over" || snapshot.paused)
    return [];
  const round = snapshot.round + 1;
  const run = () => attendance.send({ type: "next-round", round });
  const disabled = snapshot.status === "waiting" && Boolean(snapshot.problem);
  return [{ label: t("Start round {round}", { round }), run, primary: true, disabled }];
}
