// The bar that names the game on the board.

import { siteUrl } from "./api.js";
import { find } from "./dom.js";
import { optionsOf } from "./words.js";

/** @param {Api.Position} position */
export function showRulesBar({ rules, title, geometry: { width, height, layers } }) {
  const size = [width, height, ...(layers > 1 ? [layers] : [])].join("×");
  const others = optionsOf(rules).filter((option) => option !== size);
  find("#game-title").textContent = title;
  find("#game-options").textContent = [size, ...others].join(" · ");
  find("#game-picture", HTMLImageElement).src = siteUrl(`pictures/${rules.split(",")[0]}.svg`).href;
  linkToRules(find("#rules-link", HTMLAnchorElement), rules);
}

/**
 * Points a link at a game's rules, with a way back to whatever is on the board when it is pressed.
 * @param {HTMLAnchorElement} link
 * @param {string} rules
 */
export function linkToRules(link, rules) {
  link.href = siteUrl(`rules/${rules}`).href;
  link.onclick = () => {
    const back = location.pathname.slice(siteUrl("").pathname.length) + location.search;
    link.href = siteUrl(`rules/${rules}`, { back }).href;
  };
}
