// The menu of games and their options. The server lists them, and says which go together.

import { fetchPosition } from "./api.js";
import { openDialog, showProblem, submit } from "./dialogs.js";
import { choose, find, valueOf } from "./dom.js";

/**
 * @param {string} rules the current game
 * @param {(rules: string) => Promise<unknown>} change
 */
export function openRulesMenu(rules, change) {
  const form = find("#rules-form", HTMLFormElement);
  const [name, ...options] = rules.split(",");
  form.reset();
  choose(form, "game", name);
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
    submit(dialog, () => change(chosen()));
  };
}
