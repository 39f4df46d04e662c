// A double tap or double click is one press. The first often changes the page, and the second
// would reach whatever moved under the finger: a column, the next puzzle, another page's button.

const WITHIN_MS = 350;
const WITHIN_PIXELS = 20;
const HANDED_ON = "fourfold.v1.last-press";
/** What people press twice on purpose. */
const REPEATS = "[data-repeats], textarea, input:not([type=radio], [type=checkbox])";

/** @type {{x: number, y: number, time: number, target?: EventTarget | null}} */
let last = { x: NaN, y: NaN, time: 0 };
let isSecond = false;

/** @param {Event} event */
const timeOf = (event) => performance.timeOrigin + event.timeStamp;

/** @param {MouseEvent} event */
function isNearLast({ clientX, clientY, target }) {
  const repeats = target instanceof Element && target.closest(REPEATS);
  if (repeats && last.target instanceof Node && repeats.contains(last.target)) return false;
  return Math.hypot(clientX - last.x, clientY - last.y) < WITHIN_PIXELS;
}

/** @param {MouseEvent} event */
function screen(event) {
  const { type, detail, clientX: x, clientY: y, target } = event;
  if (type === "pointerdown") isSecond = isNearLast(event) && timeOf(event) - last.time < WITHIN_MS;
  else if (detail === 0) return; // the keyboard, or a script
  // The system may count a slower pair as a double click.
  if (type === "mousedown" && detail === 2 && isNearLast(event)) isSecond = true;
  if (isSecond) {
    event.stopImmediatePropagation();
    if (type !== "pointerdown") event.preventDefault();
  } else if (type === "click") last = { x, y, time: timeOf(event), target };
}

for (const type of /** @type {const} */ (["pointerdown", "mousedown", "click", "dblclick"])) {
  addEventListener(type, screen, { capture: true });
}

// The first tap may have been on a link.
try {
  const session = sessionStorage;
  last = JSON.parse(session.getItem(HANDED_ON) ?? "null") ?? last;
  addEventListener("pagehide", () =>
    session.setItem(HANDED_ON, JSON.stringify({ ...last, target: null })),
  );
} catch {
  // Storage is blocked, so each page guards only its own presses.
}
