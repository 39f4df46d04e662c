// The board editor. The server says what the game remembers, and whether a board can be played.

import { gameUrl, request, siteUrl } from "../page/api.js";
import { openDialog, showProblem, submit } from "../page/dialogs.js";
import { choose, find, html, set, valueOf } from "../page/dom.js";
import { t, tc } from "../page/language.js";
import { shareLink } from "../page/sharing.js";
import { announce } from "../page/voice.js";
import { COLOURS } from "../page/words.js";

/** @import { GameLine } from "../page/api.js" */

/** @type {Record<string, Api.Player | null>} */
const TYPED = { r: "first", 1: "first", y: "second", 2: "second", Delete: null, Backspace: null };
/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Editor {
  #dialog = find("#editor-dialog", HTMLDialogElement);
  #form = find("#editor-form", HTMLFormElement);
  #grid = find("#editor-grid");
  #rules = "";
  /** @type {Record<string, Api.Player>} */
  #discs = {};
  /** The cells' buttons by row from the top, one layer after another. @type {HTMLElement[][]} */
  #rows = [];
  /** The board as a game, or null while it cannot be one. @type {Promise<GameLine | null>} */
  #checked = Promise.resolve(null);

  /** @param {(game: GameLine) => Promise<unknown>} analyse */
  constructor(analyse) {
    this.#form.onchange = () => this.#check();
    this.#grid.onkeydown = (event) => this.#type(event);
    find("#editor-clear").onclick = () => {
      this.#discs = {};
      this.#changed();
    };
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#use((game) => submit(this.#dialog, () => analyse(game)));
    };
    /** @type {Record<string, (game: GameLine) => unknown>} */
    const uses = {
      "#editor-computer": (game) => location.assign(gameUrl("", game)),
      "#editor-friend": (game) => location.assign(gameUrl("", game, { opponent: "friend" })),
      "#editor-print": (game) => location.assign(gameUrl("sheet.pdf", game)),
      "#editor-share": (game) =>
        shareLink(t("Link to this position"), t("It opens this board."), gameUrl("analysis", game)),
    };
    for (const [selector, use] of Object.entries(uses))
      find(selector).onclick = () => this.#use(use);
  }

  /** @param {Api.Position} position the one to begin with */
  async open({ rules, position, geometry, discs, turn }) {
    /** @type {Api.Fact[]} */
    const facts = await request(siteUrl("api/editor", { rules, start: position })).catch(() =>
      request(siteUrl("api/editor", { rules })),
    );
    [this.#rules, this.#discs] = [rules, { ...discs }];
    choose(this.#form, "turn", turn ?? "first");
    find("#editor-facts").replaceChildren(...facts.map(factField));
    this.#build(geometry);
    openDialog("#editor-dialog");
    this.#changed();
  }

  /** @param {Api.Geometry} geometry */
  #build({ cells, width, layers }) {
    const plates = cells.map((rows) => [...rows].reverse().map((row) => row.map(this.#cell, this)));
    this.#rows = plates.flat();
    this.#rows[0][0].tabIndex = 0;
    this.#grid.style.setProperty("--columns", String(width));
    this.#grid.style.setProperty("--rows", String(cells[0].length));
    this.#grid.classList.toggle("layered", layers > 1);
    this.#grid.replaceChildren(
      ...plates.map((rows, layer) =>
        html(
          "div",
          {},
          layers > 1 && html("small", {}, t("Layer {layer}", { layer: layer + 1 })),
          html("div", { class: "plate" }, ...rows.flat()),
        ),
      ),
    );
  }

  /** A press paints the cell, and a second press clears it. @param {string} name */
  #cell(name) {
    const cell = html("button", { type: "button", tabindex: -1, "data-cell": name }, html("i"));
    cell.onclick = () => {
      const brush = /** @type {Api.Player} */ (valueOf(this.#form, "brush"));
      this.#paint(cell, this.#discs[name] === brush ? null : brush);
    };
    cell.onfocus = () => this.#rows.flat().forEach((c) => (c.tabIndex = c === cell ? 0 : -1));
    return cell;
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const { target: cell, key } = event;
    if (!(cell instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.altKey) return;
    const owner = TYPED[key.length > 1 ? key : key.toLowerCase()];
    if (owner !== undefined) this.#paint(cell, owner);
    else if (key in STEPS) {
      const [across, down] = STEPS[key];
      const row = this.#rows.findIndex((cells) => cells.includes(cell));
      this.#rows[row + down]?.[this.#rows[row].indexOf(cell) + across]?.focus();
    } else return;
    event.preventDefault();
  }

  /** @param {HTMLElement} cell @param {Api.Player | null} owner */
  #paint(cell, owner) {
    const name = cell.dataset.cell ?? "";
    if (owner) this.#discs[name] = owner;
    else delete this.#discs[name];
    this.#changed();
    announce(cell.ariaLabel ?? "");
  }

  #changed() {
    for (const cell of this.#rows.flat()) {
      const owner = this.#discs[cell.dataset.cell ?? ""];
      cell.ariaLabel = `${cell.dataset.cell}: ${owner ? COLOURS[owner] : tc("a cell or a column", "empty")}`;
      cell.children[0].className = owner ? `chip ${owner}` : "";
    }
    this.#check();
  }

  #check() {
    const selects = [...find("#editor-facts").querySelectorAll("select")];
    const body = {
      rules: this.#rules,
      discs: this.#discs,
      turn: valueOf(this.#form, "turn"),
      facts: Object.fromEntries(selects.map(({ name, value }) => [name, value])),
    };
    const checked = (this.#checked = request("api/editor", { body })
      .catch((error) => ({ problem: error.message }))
      .then((/** @type {Api.Composed} */ composed) => {
        if (checked === this.#checked) this.#tell(composed);
        const start = composed.position;
        return start ? { rules: body.rules, start, moves: [] } : null;
      }));
  }

  /** @param {Api.Composed} composed */
  #tell({ position, status, over, problem, cell }) {
    showProblem(this.#dialog, problem);
    find("#editor-status").textContent = status ?? "";
    find("#editor-position").textContent = position ?? "";
    for (const each of this.#rows.flat())
      each.classList.toggle("wrong", each.dataset.cell === cell);
    for (const use of find("#editor-uses").querySelectorAll("button"))
      set(use, { disabled: !position || (over && "plays" in use.dataset) });
  }

  /** @param {(game: GameLine) => unknown} use */
  async #use(use) {
    const game = await this.#checked;
    if (game) use(game);
  }
}

/** @param {Api.Fact} fact */
function factField({ name, label, values, value }) {
  const options = Object.entries(values).map(([each, text]) =>
    html("option", { value: each, selected: each === value }, text),
  );
  const select = html("select", { name }, ...options);
  return html("label", { class: "field" }, html("span", {}, label), select);
}
