// Each side's threats, on the board and in words. The server finds them.

import { gameUrl, request } from "../page/api.js";
import { html, svg } from "../page/dom.js";
import { t, tc } from "../page/language.js";
import { COLOURS, PLAYERS } from "../page/words.js";
import { CELL } from "./layout.js";
import { onCell } from "./marks.js";

/** @import { Layout } from "./layout.js" */

const PARITIES = {
  odd: tc("a row; it must fit in a disc", "odd"),
  even: tc("a row; it must fit in a disc", "even"),
};

/** @param {Api.Position} position @returns {Promise<Api.Threat[]>} */
export function fetchThreats(position) {
  return request(gameUrl("api/threats", position));
}

/** @param {Layout} layout @param {Api.Threat[]} threats @returns {SVGElement[]} */
export function drawThreats(layout, threats) {
  const marks = threats.map(({ cell, player, parity }) => {
    const shape =
      player === "first" ? svg("circle", { r: 31 }) : svg("path", { d: "M0-37L37 0 0 37-37 0Z" });
    const mark = svg(
      "g",
      { class: `threat ${player} ${parity ?? ""}` },
      shape,
      parity && svg("text", {}, PARITIES[parity]),
    );
    // A mark steps aside where it shares its cell: with the other side's, or with a move's value.
    if (!parity || threats.some((other) => other.cell === cell && other.player !== player)) {
      const [aside, scale] = parity ? [17, 0.68] : [36, 0.42];
      const by = player === "first" ? -aside : aside;
      mark.setAttribute("transform", `translate(${by} ${parity ? by : -aside}) scale(${scale})`);
    }
    return onCell(layout, cell, svg("g", {}, mark));
  });
  return [...oddRows(layout), ...marks];
}

/** @param {Layout} layout */
function oddRows(layout) {
  if (layout.style !== "upright") return [];
  const width = layout.width - 2 * layout.left;
  return [...layout.spots.values()]
    .filter(({ column, row }) => column === 0 && row % 2 === 0)
    .map(({ y }) =>
      svg("rect", {
        class: "odd-row",
        x: layout.left,
        y: y - CELL / 2,
        width,
        height: CELL,
        rx: 16,
      }),
    );
}

/** Where discs fall, the board's columns have numbers. @param {Layout} layout @param {Api.Threat} threat */
function placeOf(layout, { cell, parity }) {
  const { column, row } = layout.spot(cell);
  if (!parity) return cell;
  const place = { column: column + 1, row: row + 1 };
  return parity === "odd"
    ? t("column {column}, row {row} (odd)", place)
    : t("column {column}, row {row} (even)", place);
}

/** @param {Layout} layout @param {Api.Threat[]} threats @returns {HTMLElement[]} a list item for each side */
export function listThreats(layout, threats) {
  return PLAYERS.map((player) => {
    const cells = threats
      .filter((threat) => threat.player === player)
      .map((threat) => placeOf(layout, threat));
    const parts = { player: COLOURS[player], cells: cells.join("; ") };
    const text = cells.length
      ? t("{player} would make a line at {cells}.", parts)
      : t("{player} has no threat.", parts);
    return html("li", {}, html("i", { class: `chip ${player}` }), text);
  });
}
