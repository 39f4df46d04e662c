// What the host sees until the other seat is taken.

import { siteUrl } from "../page/api.js";
import { find, html } from "../page/dom.js";
import { linkCard } from "../page/sharing.js";
import { announce } from "../page/voice.js";
import { isolated, termsOf } from "../page/words.js";

/** @param {Api.Snapshot} room */
export function showInvitation({ room, status, seat, code, position, clock, rated, challenged }) {
  const card = find("#invitation");
  const waiting = status === "waiting" && seat !== null;
  if (!card.hidden && status === "playing") announce("Your opponent has joined.");
  card.hidden = !waiting;
  if (!waiting || card.dataset.shown === room + code) return;
  card.dataset.shown = room + code;
  const terms = html("p", { class: "quiet" }, termsOf(position, clock?.control, rated));
  if (!code) {
    const text = challenged
      ? `You have challenged ${isolated(challenged)}. The game starts when they accept.`
      : "Your challenge is listed for everyone on this site. The game starts when someone takes it.";
    return card.replaceChildren(html("p", {}, text), terms);
  }
  card.replaceChildren(
    html("p", {}, "Tell your friend this code, or send the link."),
    html(
      "p",
      { id: "code", class: "code" },
      ...[...code].map((letter) => html("span", {}, letter)),
    ),
    terms,
    linkCard(siteUrl(`join/${code}`)),
  );
  announce(`Your code is ${[...code].join(" ")}.`);
}
