// Rows of buttons that are redrawn without losing the keyboard's place: lines and branches.

import { button, find, html } from "../page/dom.js";
import { t } from "../page/language.js";

/**
 * Replaces an element's children, unless they would look the same.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 * @param {string} [context] what else their presses depend on
 */
function refill(parent, children, context = "") {
  const content = context + children.map((child) => child.outerHTML).join("");
  if (drawn.get(parent) === content) return;
  drawn.set(parent, content);
  const focused = [...parent.querySelectorAll("button")].findIndex((b) => b.matches(":focus"));
  parent.replaceChildren(...children);
  const buttons = [...parent.querySelectorAll("button")];
  if (focused >= 0) buttons.at(Math.min(focused, buttons.length - 1))?.focus();
}

/** @type {WeakMap<HTMLElement, string>} */
const drawn = new WeakMap();

/**
 * @param {HTMLElement} row
 * @param {string[]} before the moves that lead to the line
 * @param {string[]} line
 * @param {(moves: string[], ply: number) => void} follow
 */
export function showLine(row, before, line, follow) {
  const steps = line.map((move, index) =>
    button(move, () => follow([...before, ...line], before.length + index + 1), {
      class: null,
      "aria-label": t("Go to move {ply}: {move}", { ply: before.length + index + 1, move }),
    }),
  );
  refill(row, steps, before.join(" "));
}

/** @param {import("./branches.js").Branches} branches @param {() => void} changed */
export function showBranches(branches, changed) {
  const items = branches.lines.map(({ moves }, index) => {
    const fork = branches.fork(index);
    const name = index ? t("From move {ply}", { ply: fork + 1 }) : t("The game");
    const choose = button(name, () => (branches.select(index), changed()), {
      class: null,
      "aria-current": index === branches.current && "true",
    });
    choose.append(" ", html("span", {}, moves.slice(fork, fork + 20).join(" ")));
    const remove = button("×", () => (branches.remove(index), changed()), {
      class: "remove",
      "aria-label": t("Delete the branch from move {ply}", { ply: fork + 1 }),
    });
    return html("li", {}, choose, index > 0 && remove);
  });
  const list = find("#branches");
  list.hidden = items.length < 2;
  refill(list, list.hidden ? [] : items);
}
