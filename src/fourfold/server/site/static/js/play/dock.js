// The dock beside the board: the game's few actions, or the one matter that wants attention.

import { showActions } from "../page/actions.js";
import { duration, leftOf } from "../page/countdown.js";
import { recoverFocus } from "../page/dialogs.js";
import { find, set } from "../page/dom.js";
import { announce } from "../page/voice.js";

/** @import { Action, Matter } from "./scene.js" */

let ticker = 0;
let announced = "";

/** @param {Action[]} actions @param {Matter} [matter] */
export function showDock(actions, matter) {
  const hadFocus = find("#dock").contains(document.activeElement);
  set(find("#matter"), { hidden: !matter, "data-kind": matter?.kind });
  showActions(find("#actions"), actions);
  showActions(find("#answers"), matter?.actions ?? []);
  if (hadFocus) recoverFocus();

  function tick() {
    const left = matter?.countdown && leftOf(matter.countdown);
    const text = (left === 0 && matter?.afterwards) || matter?.text || "";
    const line = find("#matter-text");
    const now = text.replace("{time}", duration(left ?? 0));
    if (line.textContent !== now) line.textContent = now;
    // Once, and not at every second.
    if (text && text !== announced) announce(now);
    announced = text;
  }
  clearInterval(ticker);
  if (matter?.countdown) ticker = setInterval(tick, 250);
  tick();
}
