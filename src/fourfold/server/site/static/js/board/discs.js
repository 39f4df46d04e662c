// The discs, and their motion. They move only as the server's effects say.

import { svg } from "../page/dom.js";
import { playSound } from "../page/sound.js";
import { pause } from "../page/time.js";
import { CELL, RADIUS, placed } from "./layout.js";

/** @import { Layout } from "./layout.js" */
/** @typedef {Api.LegalMove["effects"][number]} Effect */

const FALL = "cubic-bezier(.45,0,.9,.55)";
const RISE = "cubic-bezier(.1,.45,.55,1)";
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * The two sides differ in shape as well as colour: a ring, and a diamond.
 * @param {Api.Player} owner
 * @param {string} [icon] a power disc's path
 */
export function drawDisc(owner, icon) {
  const size = icon ? 1.55 : 1;
  const emblem =
    owner === "first"
      ? svg("circle", { r: 22 * size })
      : svg("path", { d: "M0-25L25 0 0 25-25 0Z", transform: `scale(${size})` });
  return svg(
    "g",
    { class: `disc ${owner}` },
    svg("circle", { class: "body", r: RADIUS + 1 }),
    svg("circle", { class: "sheen", r: RADIUS + 1 }),
    svg("g", { class: icon ? "emblem faint" : "emblem" }, emblem),
    icon && svg("path", { class: "icon", d: icon }),
  );
}

export class Discs {
  element = svg("g", { class: "discs" });
  /** @type {Map<string, SVGGElement>} */
  #at = new Map();
  #layout;
  #icons;

  /** @param {Layout} layout @param {Api.TrayDisc[]} tray */
  constructor(layout, tray) {
    this.#layout = layout;
    this.#icons = new Map(tray.map((disc) => [disc.kind, disc.icon]));
  }

  /** @param {Api.Player} owner @param {string | null | undefined} kind */
  draw(owner, kind) {
    const disc = drawDisc(owner, this.#icons.get(kind ?? ""));
    disc.dataset.disc = `${owner} ${kind ?? ""}`;
    return disc;
  }

  /**
   * Makes the discs those of the position, without motion.
   * @param {Api.Position} position
   */
  settle({ discs, kinds, lines }) {
    for (const [cell, disc] of this.#at) {
      if (disc.dataset.disc === `${discs[cell]} ${kinds[cell] ?? ""}`) continue;
      disc.remove();
      this.#at.delete(cell);
    }
    const deciding = new Set(lines.flat());
    for (const [cell, owner] of Object.entries(discs)) {
      const disc = this.#at.get(cell) ?? this.#put(this.draw(owner, kinds[cell]), cell);
      disc.classList.remove("unsettled");
      disc.classList.toggle("dim", deciding.size > 0 && !deciding.has(cell));
    }
  }

  /**
   * Shows where the discs would go, until the next call. A move that places a disc is left alone:
   * what follows the placing could give away its outcome.
   * @param {Effect[]} effects
   */
  preview(effects) {
    for (const [cell, disc] of this.#at) this.#move(disc, cell).classList.remove("previewed");
    if (effects.some((effect) => effect.type === "place")) return;
    for (const effect of effects) {
      const disc = this.#at.get(effect.cell);
      if (!disc) continue;
      const spot = this.#layout.spot(effect.cell);
      const to =
        effect.type === "shift" ? this.#layout.spot(effect.to) : { ...spot, y: spot.y + CELL };
      disc.style.transform = placed(this.#layout, to);
      disc.classList.add("previewed");
      disc.classList.toggle("leaving", effect.type === "remove");
    }
  }

  /**
   * Plays one ply: each placing alone, and whatever leaves or sinks between them together.
   * @param {Effect[]} effects
   */
  async play(effects) {
    /** The durations of the motions under way. @type {number[]} */
    const moving = [];
    // Timers, because an animation in a tab that goes to the background may never finish.
    const rest = () => pause(Math.max(0, ...moving.splice(0)));
    for (const effect of effects) {
      if (effect.type === "place") {
        await rest();
        await this.#place(effect);
      } else {
        if (!moving.length) playSound("remove");
        moving.push(this.#displace(effect));
      }
    }
    await rest();
  }

  /** @param {Api.PlaceEffect} effect */
  async #place({ cell, owner, kind }) {
    const layout = this.#layout;
    const spot = layout.spot(cell);
    const disc = this.#put(this.draw(owner, kind), cell);
    disc.classList.add("unsettled");
    const at = (/** @type {number} */ y) => placed(layout, { ...spot, y });
    if (layout.style === "upright") {
      const start = layout.top - CELL / 2 - 8;
      const fall = 14 * Math.sqrt(spot.y - start);
      const bounce = [
        { transform: at(start), easing: FALL },
        { transform: at(spot.y), easing: RISE, offset: 0.7 },
        { transform: at(spot.y - 11), easing: FALL, offset: 0.85 },
        { transform: at(spot.y) },
      ];
      await pause(0.7 * animate(disc, bounce, fall / 0.7));
    } else {
      const from = { transform: placed(layout, spot, 1.35), opacity: 0 };
      await pause(animate(disc, [from, { transform: at(spot.y), opacity: 1 }], 160));
    }
    playSound("place");
  }

  /** @param {Api.ShiftEffect | Api.RemoveEffect} effect @returns {number} its duration */
  #displace(effect) {
    const disc = this.#at.get(effect.cell);
    if (!disc) return 0;
    this.#at.delete(effect.cell);
    for (const running of disc.getAnimations()) running.finish();
    // A previewed disc is already on its way, and carries on from there.
    const { transform, opacity } = getComputedStyle(disc);
    disc.classList.remove("previewed");
    if (effect.type === "shift") {
      this.#put(disc, effect.to);
      return animate(disc, [{ transform, easing: FALL }, { transform: disc.style.transform }], 260);
    }
    const spot = this.#layout.spot(effect.cell);
    const slides = this.#layout.style === "upright" && spot.row === 0;
    const gone = placed(
      this.#layout,
      { ...spot, y: spot.y + (slides ? 1.5 * CELL : 0) },
      slides ? 1 : 0.2,
    );
    const duration = animate(
      disc,
      [
        { transform, opacity, easing: FALL },
        { transform: gone, opacity: 0 },
      ],
      300,
    );
    disc.style.opacity = "0";
    delete disc.dataset.cell;
    setTimeout(() => disc.remove(), duration);
    return duration;
  }

  /** @param {SVGGElement} disc @param {string} cell */
  #put(disc, cell) {
    this.#at.set(cell, disc);
    disc.dataset.cell = cell;
    if (!disc.isConnected) this.element.append(disc);
    return this.#move(disc, cell);
  }

  /** @param {SVGGElement} disc @param {string} cell */
  #move(disc, cell) {
    disc.style.transform = placed(this.#layout, this.#layout.spot(cell));
    return disc;
  }
}

/**
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {number} duration
 * @returns {number} how long it really takes
 */
function animate(element, frames, duration) {
  if (stillness.matches || document.hidden) return 0;
  element.animate(frames, duration);
  return duration;
}
