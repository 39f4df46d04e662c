// Fits what is around the board to the game on the table.

import { gameUrl } from "../page/api.js";
import { find } from "../page/dom.js";
import { keepFinished, previousGame } from "../page/finished-games.js";
import { showRulesBar } from "../page/rules-bar.js";
import { mayMove, recordOf } from "./scene.js";

/** @param {import("./scene.js").Scene} scene @param {import("./scene.js").Game["mode"]} mode */
export function showPanel(scene, mode) {
  const { position, room, outcome } = scene;
  const withPerson = mode === "people" && Boolean(room?.seat);
  const over = Boolean(outcome && position.moves.length);
  const previous = room && previousGame(room);
  if (over) keepFinished(recordOf(scene), mode === "people" ? room : undefined);

  /** A part with `data-when` shows only while one of its words holds. @type {Record<string, unknown>} */
  const facts = {
    [mode]: true,
    room,
    seated: room?.seat,
    named: withPerson,
    free: !withPerson || outcome || room?.status === "cancelled",
    begun: room?.status !== "waiting",
    hints: mode === "computer" && !outcome,
    over,
    rematch: previous,
  };
  for (const part of document.querySelectorAll("[data-when]")) {
    const wanted = part.getAttribute("data-when")?.split(" ") ?? [];
    part.toggleAttribute("hidden", !wanted.some((fact) => facts[fact]));
  }
  showRulesBar(position);
  find("#rules-button", HTMLButtonElement).disabled = !facts.free;
  find("#hint").ariaDisabled = String(!mayMove(scene));
  find("#analyse", HTMLAnchorElement).href = gameUrl("analysis", position).href;
  linkToReview("#review-game", position);
  if (previous) linkToReview("#review-previous", previous);
}

/** @param {string} selector @param {{rules: string, moves: string[]}} game */
function linkToReview(selector, game) {
  find(selector, HTMLAnchorElement).href = gameUrl("analysis", game, { review: "1" }).href;
}
