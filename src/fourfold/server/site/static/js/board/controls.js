// The buttons that play moves: over each column or cell, and the pop handles under the board.
// Each group is one tab stop, and the arrow keys move within and between them.

import { html, set, svg } from "../page/dom.js";
import { t, tc } from "../page/language.js";
import { COLOURS } from "../page/words.js";
import { CELL } from "./layout.js";

/** @import { Layout } from "./layout.js" */
/**
 * `across` and `down` place a control for the arrow keys.
 * @typedef {{button: HTMLButtonElement, across: number, down: number, cells: string[],
 *   name: string, move?: Api.LegalMove}} Control
 */

/** Digits this close together are one number. */
const NUMBER_MS = 800;

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Controls {
  overlay = html("div", { class: "targets", role: "group", "aria-label": t("Board") });
  handles = html("div", {
    class: "handles",
    role: "group",
    "aria-label": tc("the buttons that pop discs", "Pops"),
  });
  /** @type {Control[]} */
  #targets = [];
  /** @type {Control[]} */
  #handles = [];
  /** @type {Control | null} */
  #aimed = null;
  #typed = { digits: "", time: 0 };
  #layout;
  #listener;

  /**
   * @param {Api.Geometry} geometry
   * @param {Layout} layout
   * @param {{play: (move: Api.LegalMove) => void, refuse: (control: Control) => void,
   *   doubt: () => void,
   *   aim: (move: Api.LegalMove | undefined, cell: string | null) => void}} listener
   */
  constructor(geometry, layout, listener) {
    this.#listener = listener;
    this.#layout = layout;
    if (geometry.gravity) this.#addColumns(geometry, layout);
    else this.#addCells(geometry, layout);
    this.handles.hidden = !this.#handles.length;
    this.#rove(this.#targets[geometry.gravity ? (geometry.width - 1) >> 1 : 0]);
  }

  /**
   * @param {Api.Position} position
   * @param {Api.LegalMove[]} moves those that may be played now, at most one a control
   */
  update(position, moves) {
    const focused = this.#handles.find(({ button }) => button === document.activeElement);
    for (const control of this.#targets) {
      const move = moves.find((m) =>
        m.cell ? m.cell === control.cells[0] : m.column === control.across && m.control !== "foot",
      );
      const discs = control.cells
        .filter((cell) => position.discs[cell])
        .map((cell) => {
          const player = COLOURS[position.discs[cell]];
          const power = position.tray.find(({ kind }) => kind === position.kinds[cell])?.title;
          return power ? t("{player}'s {power}", { player, power }) : player;
        });
      const contents =
        discs.length > 1
          ? t("from the bottom: {discs}", { discs: discs.join(", ") })
          : (discs[0] ?? tc("a cell or a column", "empty"));
      control.move = move;
      set(control.button, {
        "data-move": move?.move,
        "aria-disabled": move ? null : "true",
        "aria-label": `${move?.label ?? control.name}, ${contents}`,
      });
    }
    for (const control of this.#handles) {
      const move = moves.find((m) => m.control === "foot" && m.column === control.across);
      const owner = position.discs[control.cells[0]];
      control.move = move;
      set(control.button, { "data-move": move?.move, "aria-label": move?.label, hidden: !move });
      control.button.className = `handle ${owner ?? ""}`;
    }
    if (focused && !focused.move)
      this.#targets[focused.across].button.focus({ preventScroll: true });
    const shown = this.#handles.filter((control) => control.move);
    if (shown.length && !shown.some(({ button }) => button.tabIndex === 0)) this.#rove(shown[0]);
    this.#aim(this.#aimed);
  }

  focus() {
    this.#targets.find(({ button }) => button.tabIndex === 0)?.button.focus();
  }

  /** @param {Api.Geometry} geometry @param {Layout} layout */
  #addColumns({ width, cells, controls }, layout) {
    for (let across = 0; across < width; across++) {
      const column = {
        across,
        cells: cells[0].map((row) => row[across]),
        name: t("Column {column}", { column: across + 1 }),
      };
      const box = [layout.left + across * CELL, 0, CELL, layout.height];
      this.#targets.push(this.#add(this.overlay, layout, box, { ...column, down: 0 }));
      if (!controls.includes("foot")) continue;
      const handle = this.#add(this.handles, layout, box, { ...column, down: 1 });
      const arrow = svg(
        "svg",
        { viewBox: "0 0 20 12", "aria-hidden": "true" },
        svg("path", { d: "M3 2l7 7 7-7" }),
      );
      handle.button.append(
        html("span", {}, arrow, html("b", {}, tc("a tiny button: pop this disc", "Pop"))),
      );
      this.#handles.push(handle);
    }
  }

  /** @param {Api.Geometry} geometry @param {Layout} layout */
  #addCells({ height, layers }, layout) {
    for (const [name, { x, y, column, row, layer }] of layout.spots) {
      const box = [x - CELL / 2, y - layout.rowHeight / 2, CELL, layout.rowHeight];
      const down = (layers - layer) * height - row - 1;
      this.#targets.push(
        this.#add(this.overlay, layout, box, { across: column, down, cells: [name], name }),
      );
    }
    this.#targets.sort((a, b) => a.down - b.down || a.across - b.across);
  }

  /**
   * @param {HTMLElement} group
   * @param {Layout} layout
   * @param {number[]} box left, top, width and height in the SVG's units
   * @param {Omit<Control, "button">} place
   * @returns {Control}
   */
  #add(group, layout, box, place) {
    const button = html("button", { type: "button", tabindex: -1 });
    const control = { ...place, button };
    ["left", "top", "width", "height"].forEach((side, i) => {
      button.style.setProperty(
        `--${side}`,
        `${(100 * box[i]) / (i % 2 ? layout.height : layout.width)}%`,
      );
    });
    const leave = () => this.#aimed === control && this.#aim(null);
    button.onpointerenter = button.onpointermove = (event) => {
      const aimed = this.#isOnPoppable(event, control) ? null : control;
      if (event.pointerType !== "touch" && this.#aimed !== aimed) this.#aim(aimed);
    };
    button.onpointerdown = (event) =>
      this.#aim(this.#isOnPoppable(event, control) ? null : control);
    button.onpointerleave = button.onpointercancel = button.onblur = leave;
    button.onfocus = () => {
      this.#rove(control);
      if (button.matches(":focus-visible")) this.#aim(control);
    };
    button.onclick = (event) =>
      event.detail && this.#isOnPoppable(event, control)
        ? this.#listener.doubt()
        : this.#press(control);
    button.onkeydown = (event) => this.#key(event, control);
    group.append(button);
    return control;
  }

  /**
   * Whether the pointer is on a disc that can be popped. A press there may mean either move.
   * @param {MouseEvent} event
   * @param {Control} control
   */
  #isOnPoppable({ clientY }, { button, across, down, cells }) {
    if (down || !this.#handles[across]?.move) return false;
    const { top, height } = button.getBoundingClientRect();
    const y = ((clientY - top) / height) * this.#layout.height;
    return Math.abs(y - this.#layout.spot(cells[0]).y) < CELL / 2;
  }

  /** @param {Control} control */
  #press(control) {
    if (!control.move) return this.#listener.refuse(control);
    // The next preview of a pop waits for the pointer to move, or it would look like a second pop.
    if (control.move.control === "foot") this.#aimed = null;
    this.#listener.play(control.move);
  }

  /** @param {KeyboardEvent} event @param {Control} from */
  #key(event, from) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.repeat && event.key === "Enter") return event.preventDefault();
    const reachable = [...this.#targets, ...this.#handles.filter((control) => control.move)];
    const row = reachable.filter(({ down }) => down === from.down);
    const arrow = ARROWS[event.key];
    let to;
    if (arrow) {
      const [right, down] = arrow;
      const ahead = down
        ? reachable.filter((control) => control.down === from.down + down)
        : row.filter(({ across }) => Math.sign(across - from.across) === right);
      to = ahead.sort(
        (a, b) => Math.abs(a.across - from.across) - Math.abs(b.across - from.across),
      )[0];
    } else if (event.key === "Home" || event.key === "End") {
      to = row.at(event.key === "Home" ? 0 : -1);
    } else if (/^\d$/.test(event.key)) {
      const numbered = (/** @type {string} */ digits) =>
        row.find(({ across }) => across === Number(digits) - 1);
      const earlier = event.timeStamp - this.#typed.time < NUMBER_MS ? this.#typed.digits : "";
      const digits = numbered(earlier + event.key) ? earlier + event.key : event.key;
      this.#typed = { digits, time: event.timeStamp };
      to = numbered(digits);
    } else {
      this.#typed.digits = "";
      return;
    }
    event.preventDefault();
    to?.button.focus();
  }

  /** Makes a control its group's tab stop. @param {Control} control */
  #rove(control) {
    const group = this.#handles.includes(control) ? this.#handles : this.#targets;
    for (const { button } of group) button.tabIndex = button === control.button ? 0 : -1;
  }

  /** @param {Control | null} control */
  #aim(control) {
    this.#aimed = control;
    this.#listener.aim(control?.move, control?.cells.length === 1 ? control.cells[0] : null);
  }
}
