// Shows the parts of the page that this moment of the game needs.

import { showActions } from "../page/actions.js";
import { siteUrl } from "../page/api.js";
import { find } from "../page/dom.js";
import { showRulesBar } from "../page/rules-bar.js";

/** @param {import("./scene.js").Scene} scene @param {import("./scene.js").Game["mode"]} mode */
export function showPanel({ position, phase, aside }, mode) {
  // A part with `data-when` shows only while one of its words is among these.
  const facts = [phase, mode, `${mode}-${phase}`];
  for (const part of document.querySelectorAll("[data-when]")) {
    const wanted = part.getAttribute("data-when")?.split(" ") ?? [];
    part.toggleAttribute("hidden", !wanted.some((fact) => facts.includes(fact)));
  }
  find("main").dataset.phase = phase;
  find("#aside").hidden = !aside;
  find("#aside-text").textContent = aside?.text ?? "";
  showActions(find("#aside-answers"), aside?.actions ?? []);
  showRulesBar(position);
  find("#play-anyone", HTMLAnchorElement).href = siteUrl("people", { rules: position.rules }).href;
}
