// A row of buttons that changes with the game without losing the keyboard's place.

import { recoverFocus } from "./dialogs.js";
import { html, set } from "./dom.js";
import { complain } from "./voice.js";

/**
 * @param {HTMLElement} row
 * @param {import("../play/scene.js").Action[]} actions
 */
export function showActions(row, actions) {
  const hadFocus = row.contains(document.activeElement);
  const olds = /** @type {HTMLElement[]} */ ([...row.children]);
  const buttons = actions.map(({ label, run, link, disabled, primary }) => {
    const made =
      olds.find((old) => old.textContent === label) ??
      (link ? html("a", {}, label) : html("button", { type: "button" }, label));
    made.onclick = () => void (disabled || Promise.resolve().then(run).catch(complain));
    return set(made, {
      href: link?.href,
      class: primary ? "button primary" : "button",
      "aria-disabled": disabled && "true",
    });
  });
  for (const old of olds) if (!buttons.includes(old)) old.remove();
  buttons.forEach((made, place) => {
    if (row.children[place] !== made) row.insertBefore(made, row.children[place] ?? null);
  });
  if (hadFocus) recoverFocus();
}
