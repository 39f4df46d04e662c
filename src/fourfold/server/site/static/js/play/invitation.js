// What the host sees until the other seat is taken.

import { siteUrl } from "../page/api.js";
import { find, html } from "../page/dom.js";
import { t } from "../page/language.js";
import { linkCard } from "../page/sharing.js";
import { announce } from "../page/voice.js";
import { isolated, termsOf } from "../page/words.js";

/** @param {Api.Snapshot} room */
export function showInvitation({ room, status, seat, code, position, clock, rated, challenged }) {
  const card = find("#invitation");
  const waiting = status === "waiting" && seat !== null;
  if (!card.hidden && status === "playing") announce(t("Your opponent has joined."));
  card.hidden = !waiting;
  if (!waiting || card.dataset.shown === room + code) return;
  card.dataset.shown = room + code;
  const terms = html("p", { class: "quiet" }, termsOf(position, clock?.control, rated));
  if (!code) {
    const text = challenged
      ? t("You have challenged {name}. The game starts when they accept.", {
          name: isolated(challenged),
        })
      : t(
          "Your challenge is listed for everyone on this site. The game starts when someone takes it.",
        );
    return card.replaceChildren(html("p", {}, text), terms);
  }
  card.replaceChildren(
    html("p", {}, t("Tell your friend this code, or send the link.")),
    html(
      "p",
      { id: "code", class: "code" },
      ...[...code].map((letter) => html("span", {}, letter)),
    ),
    terms,
    linkCard(siteUrl(`join/${code}`)),
  );
  announce(t("Your code is {code}.", { code: [...code].join(" ") }));
}
