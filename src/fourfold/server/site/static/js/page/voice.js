// How the page speaks up: one live region for screen readers, and a notice for everyone.

import { find, html } from "./dom.js";
import { sentence } from "./words.js";

const NOTICE_MS = 9000;
const KEPT_ANNOUNCEMENTS = 6;

let noticeTimer = 0;

/**
 * Each announcement is a new node, so a quick second one doesn't replace the first.
 * @param {string} text
 */
export function announce(text) {
  const region = find("#announcer");
  region.append(html("p", {}, text));
  while (region.children.length > KEPT_ANNOUNCEMENTS) region.firstElementChild?.remove();
}

/** @param {string} text */
export function notify(text) {
  const notice = find("#notice");
  notice.textContent = text;
  notice.hidden = false;
  notice.onclick = dismissNotice;
  announce(text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(dismissNotice, NOTICE_MS + 30 * text.length);
}

export function dismissNotice() {
  find("#notice").hidden = true;
}

/** @param {unknown} error */
export function reasonOf(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}

/** @param {unknown} error */
export function complain(error) {
  notify(reasonOf(error));
}

/**
 * Gives a button a job, whose failure the visitor is told of.
 * @param {string} selector
 * @param {() => unknown} job
 */
export function onPress(selector, job) {
  find(selector).onclick = () => Promise.resolve().then(job).catch(complain);
}
