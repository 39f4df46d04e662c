// The bar that names the game on the board.

import { siteUrl } from "./api.js";
import { find } from "./dom.js";
import { optionsOf } from "./words.js";

/** @param {Api.Position} position */
export function showRulesBar({ rules, title, geometry: { width, height, layers } }) {
  const size = [width, height, ...(layers > 1 ? [layers] : [])].join("×");
  const others = optionsOf(rules).filter((option) => !option.startsWith("size "));
  find("#game-title").textContent = title;
  find("#game-options").textContent = [size, ...others].join(" · ");
  find("#game-picture", HTMLImageElement).src = siteUrl(`pictures/${rules.split(",")[0]}.svg`).href;
  find("#rules-link", HTMLAnchorElement).href = siteUrl(`rules/${rules}`).href;
}
