// The forms of the profile page, each of which says in its own place what went wrong.

import { find } from "../page/dom.js";
import { announce, reasonOf } from "../page/voice.js";

/**
 * Gives a form its job, which runs one at a time.
 * @param {string} selector
 * @param {(fields: Record<string, string>) => Promise<unknown>} job
 */
export function onSubmit(selector, job) {
  const form = find(selector, HTMLFormElement);
  const problem = find(`${selector} .problem`);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    problem.textContent = "";
    try {
      await job(Object.fromEntries([...new FormData(form)].map(([k, v]) => [k, String(v)])));
    } catch (error) {
      announce((problem.textContent = reasonOf(error)));
    } finally {
      form.ariaBusy = "false";
    }
  };
}
