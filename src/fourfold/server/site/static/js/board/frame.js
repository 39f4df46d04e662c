// The board itself, without discs: what lies behind them, and what stands in front.

import { svg } from "../page/dom.js";
import { CELL, RADIUS } from "./layout.js";

/** @import { Layout } from "./layout.js" */

/**
 * @param {Api.Geometry} geometry
 * @param {Layout} layout
 * @returns {{back: SVGElement[], front: SVGElement[]}}
 */
export function drawFrame(geometry, layout) {
  const { back, front } = { upright, flat, layers }[layout.style](geometry, layout);
  return { back: [gradients(), ...back], front };
}

function gradients() {
  /** @type {(offset: number, colour?: string) => SVGElement} */
  const stop = (offset, colour) => svg("stop", { offset, "stop-color": colour });
  const sheen = [stop(0, "#ffffff47"), stop(0.55, "#ffffff00"), stop(1, "#7a200021")];
  return svg(
    "defs",
    {},
    svg("linearGradient", { id: "face", x2: 0, y2: 1 }, stop(0), stop(1)),
    svg("radialGradient", { id: "sheen", cx: 0.36, cy: 0.28, r: 0.8 }, ...sheen),
  );
}

/** @param {string | number} text @param {number[]} point @param {string} [kind] */
const label = (text, [x, y], kind = "") => svg("text", { x, y, class: `label ${kind}` }, `${text}`);

/** @param {number} count */
const upTo = (count) => [...Array(count).keys()];

/** Every hole as one path. @param {Layout} layout */
function holes({ spots, rowHeight }) {
  const arc = `a${RADIUS} ${(RADIUS * rowHeight) / CELL} 0 1 0`;
  const across = 2 * RADIUS;
  return [...spots.values()]
    .map(({ x, y }) => `M${x - RADIUS} ${y}${arc} ${across} 0${arc} ${-across} 0`)
    .join("");
}

/** Discs fall behind a face with holes in it. @type {typeof drawFrame} */
function upright(geometry, layout) {
  const { width, height } = layout;
  const [top, r] = [layout.top - layout.left, 26];
  const corner = (/** @type {string} */ to) => `a${r} ${r} 0 0 1 ${to}`;
  const outline =
    `M${r} ${top}H${width - r}${corner(`${r} ${r}`)}V${height - r}${corner(`${-r} ${r}`)}` +
    `H${r}${corner(`${-r} ${-r}`)}V${top + r}${corner(`${r} ${-r}`)}Z`;
  // Light catches the lower edge of each hole.
  const lips = [...layout.spots.values()]
    .map(({ x, y }) => `M${x - 37} ${y + 22}a43 43 0 0 0 74 0`)
    .join("");
  const numbers = upTo(geometry.width).map((column) =>
    label(column + 1, [layout.point(column, 0, 0)[0], top - 24]),
  );
  return {
    back: [...numbers, svg("path", { class: "well", d: outline })],
    front: [
      svg("path", { class: "face", d: outline + holes(layout) }),
      svg("path", { class: "lips", d: lips }),
      svg("path", { class: "rims", d: holes(layout) }),
    ],
  };
}

/** @type {typeof drawFrame} */
function flat(geometry, layout) {
  const { width, height, point } = layout;
  // Threads run in from the edges, as the discs do.
  const threads = [
    ...upTo(geometry.width).map((column) => `M${point(column, 0, 0)[0]} 34V${height - 34}`),
    ...upTo(geometry.height).map((row) => `M34 ${point(0, row, 0)[1]}H${width - 34}`),
  ];
  const names = geometry.cells[0];
  return {
    back: [
      svg("rect", { class: "face", width, height, rx: 26 }),
      svg("path", {
        class: "threads",
        d: `${threads.join("")}M34 34H${width - 34}V${height - 34}H34Z`,
      }),
      svg("path", { class: "well rims", d: holes(layout) }),
      ...names[0].map((name, column) =>
        label(name[0], [point(column, 0, 0)[0], height - 18], "on"),
      ),
      ...names.map((_, row) => label(row + 1, [17, point(0, row, 0)[1]], "on")),
    ],
    front: [],
  };
}

/** @type {typeof drawFrame} */
function layers({ width, height, layers, cells }, layout) {
  const { point } = layout;
  const plates = upTo(layers).flatMap((layer) => {
    const corners = [
      [0, 0],
      [width, 0],
      [width, height],
      [0, height],
    ];
    const points = corners.map(([x, y]) => point(x - 0.5, y - 0.5, layer)).join(" ");
    const [x, y] = point(-0.5, height - 0.5, layer);
    const beside = Math.min(88, x - point(-0.86, 0, layer)[0] + 8);
    return [
      svg("polygon", { class: "plate-edge", points, transform: "translate(0 7)" }),
      svg("polygon", { class: "face plate", points }),
      label(layer + 1, [x - beside, y + 12], "layer"),
      ...upTo(height).map((row) => label(row + 1, point(-0.76, row, layer))),
    ];
  });
  const letters = cells[0][0].map((name, column) => label(name[1], point(column, -1.03, 0)));
  return {
    back: [...plates, ...letters, svg("path", { class: "well", d: holes(layout) })],
    front: [],
  };
}
