// What is drawn over the discs: the last move, deciding lines, a game's own marks, previews.

import { set, svg } from "../page/dom.js";
import { CELL, RADIUS, placed } from "./layout.js";

/** @import { Layout } from "./layout.js" */

/**
 * Puts a shape, drawn around the origin, on a cell.
 * @template {SVGElement} E
 * @param {Layout} layout
 * @param {string} cell
 * @param {E} shape
 */
export function onCell(layout, cell, shape) {
  shape.style.transform = placed(layout, layout.spot(cell));
  return set(shape, { "data-on": cell });
}

/**
 * The effect that stands for a legal move: the disc that it places, or else the one that it takes.
 * @param {Api.Position} position
 * @param {string} move
 */
export function mainEffect({ legal }, move) {
  const effects = legal.find((known) => known.move === move)?.effects ?? [];
  return effects.find(({ type }) => type === "place") ?? effects.at(0);
}

/**
 * A line from cell to cell. Where the board wraps round, it leaves by one edge and enters by the other.
 * @param {Layout} layout
 * @param {string[]} line
 * @param {string} kind
 */
function stroke(layout, line, kind) {
  /** @param {number} cells from one to the next, which is more than one only round the back */
  const step = (cells) => (Math.abs(cells) > 1 ? -Math.sign(cells) : cells);
  const legs = line.map(layout.spot).map((to, index, spots) => {
    const from = spots[index - 1];
    if (!from) return `M${to.x} ${to.y}`;
    const [across, up] = [to.column - from.column, to.row - from.row];
    if (step(across) === across && step(up) === up) return `L${to.x} ${to.y}`;
    const [x, y] = [(step(across) * CELL) / 2, (-step(up) * layout.rowHeight) / 2];
    return `l${x} ${y}M${to.x - x} ${to.y - y}l${x} ${y}`;
  });
  return svg("path", { class: kind, d: legs.join(""), pathLength: 1 });
}

/** @param {Layout} layout @param {Api.Position} position @returns {SVGElement[]} */
export function drawMarks(layout, position) {
  const { lines, last_cell: cell, last_column: column } = position;
  const ring = () => svg("circle", { class: "deciding", r: RADIUS + 2 });
  const shapes = [
    ...position.marks.map((mark) => drawMark(layout, mark)),
    ...lines.map((line) => stroke(layout, line, "deciding-line")),
    ...[...new Set(lines.flat())].map((cell) => onCell(layout, cell, ring())),
  ];
  if (cell) {
    const dot = svg("circle", { class: "last", r: 8 });
    // A power disc keeps its symbol clear.
    if (position.kinds[cell]) set(dot, { cx: 30, cy: -30 });
    shapes.push(onCell(layout, cell, dot));
  } else if (column != null) {
    const [x] = layout.point(column, 0, 0);
    shapes.push(svg("path", { class: "last", d: `M${x - 15} ${layout.height - 21}h30l-15 15Z` }));
  }
  return shapes;
}

/** @param {Layout} layout @param {Api.Mark} mark */
function drawMark(layout, { cell, kind }) {
  if (kind === "playable") return onCell(layout, cell, svg("circle", { class: kind, r: 11 }));
  const { x, y } = layout.spot(cell);
  const [top, sign] = [layout.top - 4, layout.top - 72];
  return svg(
    "g",
    { class: kind, "data-on": cell },
    svg("rect", { x: x - 47, y: top, width: 94, height: y + CELL / 2 + 4 - top, rx: 47 }),
    svg("circle", { cx: x, cy: sign + 18, r: 27 }),
    svg("path", { d: `M${x - 14} ${sign + 18}h28` }),
  );
}

/**
 * Where a move would put its disc and, among layers, the lines through that cell.
 * @param {Layout} layout
 * @param {Api.Geometry} geometry
 * @param {string | null} cell
 * @param {SVGGElement | null} disc none where the cell can't be played
 * @returns {SVGElement[]}
 */
export function drawAim(layout, geometry, cell, disc) {
  if (!cell) return [];
  const lines = geometry.lines.filter((line) => line.includes(cell));
  /** @type {SVGElement[]} */
  const shapes = [
    ...lines.map((line) => stroke(layout, line, "lit-line")),
    ...lines
      .flat()
      .map((lit) => onCell(layout, lit, svg("circle", { class: "lit", r: RADIUS + 2 }))),
  ];
  if (!disc) return shapes;
  if (layout.style !== "upright")
    return [...shapes, onCell(layout, cell, svg("g", { class: "ghost" }, disc))];
  const landing = onCell(layout, cell, svg("g", { class: "ghost faint" }, disc.cloneNode(true)));
  disc.style.transform = placed(layout, { x: layout.spot(cell).x, y: layout.top - CELL / 2 - 8 });
  return [landing, disc];
}
