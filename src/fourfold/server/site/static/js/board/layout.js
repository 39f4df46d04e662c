// Where things are, in the SVG's units. A cell is 100 wide.

export const CELL = 100;
export const RADIUS = 40;

/**
 * @typedef {{x: number, y: number, column: number, row: number, layer: number}} Spot
 * @typedef {object} Layout
 * @property {"upright" | "flat" | "layers"} style
 * @property {number} width
 * @property {number} height
 * @property {number} left where the first column begins
 * @property {number} top where the top row begins; above it discs wait to fall
 * @property {number} rowHeight
 * @property {(column: number, row: number, layer: number) => [number, number]} point
 * @property {(cell: string) => Spot} spot
 * @property {Map<string, Spot>} spots
 */

/**
 * @param {Api.Geometry} geometry
 * @param {boolean} [folded] puts layers in two piles, for a screen with little height
 * @returns {Layout}
 */
export function layOut(geometry, folded = false) {
  const frame = geometry.layers > 1 ? layers(geometry, folded) : single(geometry);
  /** @type {Map<string, Spot>} */
  const spots = new Map();
  geometry.cells.forEach((rows, layer) =>
    rows.forEach((names, row) =>
      names.forEach((name, column) => {
        const [x, y] = frame.point(column, row, layer);
        spots.set(name, { x, y, column, row, layer });
      }),
    ),
  );
  return { ...frame, spots, spot: (cell) => /** @type {Spot} */ (spots.get(cell)) };
}

/** @param {Api.Geometry} geometry @returns {Omit<Layout, "spot" | "spots">} */
function single({ width, height, gravity }) {
  const margin = gravity ? 14 : 34;
  const top = gravity ? 98 : margin;
  return {
    style: gravity ? "upright" : "flat",
    width: width * CELL + 2 * margin,
    height: top + height * CELL + margin + (gravity ? 6 : 0),
    left: margin,
    top,
    rowHeight: CELL,
    point: (column, row) => [margin + (column + 0.5) * CELL, top + (height - row - 0.5) * CELL],
  };
}

/**
 * Slanted plates, the first at the bottom. In one pile the projection is linear, so lines stay
 * straight; folded, the upper layers stand to the right.
 * @param {Api.Geometry} geometry
 * @param {boolean} folded
 * @returns {Omit<Layout, "spot" | "spots">}
 */
function layers({ width, height, layers }, folded) {
  const [left, top] = [44, 10];
  const [rowHeight, slant, gap, piles] = folded ? [84, 10, 38, 2] : [56, 36, 26, 1];
  const pile = {
    width: left + width * CELL + height * slant + (folded ? 36 : 16),
    layers: Math.ceil(layers / piles),
  };
  const storey = height * rowHeight + gap;
  return {
    style: "layers",
    width: piles * pile.width,
    height: top + pile.layers * storey + 12,
    left,
    top,
    rowHeight,
    point: (column, row, layer) => [
      Math.floor(layer / pile.layers) * pile.width +
        left +
        (column + 0.5) * CELL +
        (row + 0.5) * slant,
      top + (pile.layers - 1 - (layer % pile.layers)) * storey + (height - row - 0.5) * rowHeight,
    ],
  };
}

/**
 * A transform that puts a round shape on a cell, squashed where the board is seen at a slant.
 * @param {Layout} layout
 * @param {{x: number, y: number}} spot
 * @param {number} [scale]
 */
export function placed(layout, { x, y }, scale = 1) {
  return `translate(${x}px,${y}px) scale(${scale},${(scale * layout.rowHeight) / CELL})`;
}
