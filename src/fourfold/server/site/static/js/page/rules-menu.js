// The menu of games and their options. The server lists them, and says which go together.

import { fetchPosition, siteUrl } from "./api.js";
import { openDialog, showProblem, submit } from "./dialogs.js";
import { find, valueOf } from "./dom.js";

/** Shows the current game on the bar under the board. @param {Api.Position} position */
export function showRulesBar({ rules, title, geometry }) {
  const [name, ...options] = rules.split(",");
  const size = [
    geometry.width,
    geometry.height,
    ...(geometry.layers > 1 ? [geometry.layers] : []),
  ].join("×");
  const others = options
    .filter((option) => !option.startsWith("size="))
    .map((option) => option.replace("=", " "));
  find("#game-title").textContent = title;
  find("#game-options").textContent = [size, ...others].join(" · ");
  find("#game-picture", HTMLImageElement).src = siteUrl(`pictures/${name}.svg`).href;
  find("#rules-link", HTMLAnchorElement).href = siteUrl(`rules/${rules}`).href;
}

/**
 * @param {string} rules the current game
 * @param {(rules: string) => Promise<unknown>} choose
 */
export function openRulesMenu(rules, choose) {
  const form = find("#rules-form", HTMLFormElement);
  const [name, ...options] = rules.split(",");
  form.reset();
  /** @type {RadioNodeList} */ (form.elements.namedItem("game")).value = name;
  for (const [option, value] of options.map((text) => text.split("="))) {
    const field = form.querySelector(`[data-game="${name}"] [data-option="${option}"]`);
    const selects = [...(field?.querySelectorAll("select") ?? [])];
    const parts = selects.length > 1 ? value.split("x") : [value];
    selects.forEach((select, i) => (select.value = parts[i]));
  }
  const dialog = openDialog("#rules-dialog");

  function chosen() {
    const game = valueOf(form, "game");
    const settings = [...form.querySelectorAll(`[data-game="${game}"] [data-option]`)].map(
      (option) => {
        const value = [...option.querySelectorAll("select")]
          .map((select) => select.value)
          .join("x");
        return `${option.getAttribute("data-option")}=${value}`;
      },
    );
    return [game, ...settings].join(",");
  }

  function showOptions() {
    for (const group of form.querySelectorAll("[data-game]")) {
      group.toggleAttribute("hidden", group.getAttribute("data-game") !== valueOf(form, "game"));
    }
  }

  showOptions();
  form.onchange = () => {
    const checked = chosen();
    showOptions();
    showProblem(dialog, "");
    fetchPosition(checked, []).catch((error) => checked === chosen() && showProblem(dialog, error));
  };
  form.ondblclick = ({ target }) =>
    target instanceof Element && target.closest(".game-card") && form.requestSubmit();
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(dialog, () => choose(chosen()));
  };
}
