// A game's values from start to end: Red upward, Yellow downward. Only a proof reaches the edge.

import { svg } from "../page/dom.js";
import { t } from "../page/language.js";

const ESTIMATE_REACH = 0.8;

/** From 1 for a proven win of first's to -1 for one of second's. @param {Api.Value} value */
function heightOf({ winner, estimate }) {
  return winner ? (winner === "first" ? 1 : -1) : ESTIMATE_REACH * (estimate ?? 0);
}

/** @param {number} fraction */
const percent = (fraction) => `${(100 * fraction).toFixed(3)}%`;

export class Graph {
  #now = svg("line", { class: "now", y1: "-4%", y2: "104%" });
  #count;

  /**
   * @param {HTMLElement} root
   * @param {Api.Review} review
   * @param {Api.Judgement[]} marked
   * @param {(ply: number) => void} lookAt
   */
  constructor(root, { values }, marked, lookAt) {
    const count = (this.#count = values.length);
    const dots = marked.map(({ ply, certain }) =>
      svg("circle", {
        class: certain && "certain",
        cx: this.#across(ply - 1),
        cy: percent((1 - heightOf(values[ply - 1])) / 2),
        r: certain ? 5 : 4,
      }),
    );
    const picture = svg(
      "svg",
      { role: "img", "aria-label": t("A graph of the game. Its turning points are listed below.") },
      ...values.map((value, ply) => bar(value, ply, count)),
      svg("line", { x2: "100%", y1: "50%", y2: "50%" }),
      svg("text", { x: 3, y: 12 }, t("Red")),
      svg("text", { x: 3, y: "100%", dy: -4 }, t("Yellow")),
      this.#now,
      ...dots,
    );
    root.replaceChildren(picture);
    root.onclick = ({ clientX }) => {
      const { left, width } = picture.getBoundingClientRect();
      lookAt(Math.max(0, Math.min(count - 1, Math.floor((count * (clientX - left)) / width))));
    };
  }

  /** @param {number | null} ply none while the board is in a branch */
  point(ply) {
    this.#now.setAttribute("visibility", ply === null ? "hidden" : "visible");
    for (const end of ["x1", "x2"]) this.#now.setAttribute(end, this.#across(ply ?? 0));
  }

  /** @param {number} ply */
  #across(ply) {
    return percent((ply + 0.5) / this.#count);
  }
}

/** @param {Api.Value} value @param {number} ply @param {number} count */
function bar(value, ply, count) {
  const height = heightOf(value);
  const isDraw = value.proven && !value.winner;
  const side = isDraw ? "" : height > 0 ? "first" : "second";
  return svg(
    "rect",
    {
      class: `${value.proven ? "proven" : "estimated"} ${side}`,
      x: percent(ply / count),
      width: percent(1 / count),
      y: percent(isDraw ? 0.47 : (1 - Math.max(0, height)) / 2),
      height: percent(isDraw ? 0.06 : Math.abs(height) / 2),
    },
    svg("title", {}, `${ply ? t("After move {ply}", { ply }) : t("The start")}: ${value.words}`),
  );
}
