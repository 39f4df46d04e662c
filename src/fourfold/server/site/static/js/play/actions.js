// A row of buttons that changes with the game without losing the keyboard's place.

import { button, set } from "../page/dom.js";
import { complain } from "../page/voice.js";

/**
 * @param {HTMLElement} row
 * @param {import("./scene.js").Action[]} actions
 */
export function showActions(row, actions) {
  const kept = new Map([...row.querySelectorAll("button")].map((b) => [b.textContent, b]));
  const buttons = actions.map(({ label, run, disabled, primary }) => {
    const made = kept.get(label) ?? button(label, () => {});
    made.onclick = () => disabled || Promise.resolve().then(run).catch(complain);
    return set(made, {
      class: primary ? "button primary" : "button",
      "aria-disabled": disabled && "true",
    });
  });
  for (const old of kept.values()) if (!buttons.includes(old)) old.remove();
  buttons.forEach((made, place) => {
    if (row.children[place] !== made) row.insertBefore(made, row.children[place] ?? null);
  });
}
