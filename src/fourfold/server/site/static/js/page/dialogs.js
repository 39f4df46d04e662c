// What all dialogs share.

import { find } from "./dom.js";
import { announce, complain, reasonOf } from "./voice.js";

/**
 * Opens a dialog. Its close buttons and a press on the backdrop close it.
 * @param {string} selector
 */
export function openDialog(selector) {
  const dialog = find(selector, HTMLDialogElement);
  showProblem(dialog, "");
  // A drag that selects text and ends outside is not a press on the backdrop.
  dialog.onpointerdown = (down) => {
    dialog.onclick = ({ target }) => {
      if (target === dialog && down.target === dialog) dialog.close();
    };
  };
  for (const closer of dialog.querySelectorAll("button[data-close]")) {
    /** @type {HTMLElement} */ (closer).onclick = () => dialog.close();
  }
  // A modal dialog hides the rest of the page from screen readers, the live region included.
  const announcer = find("#announcer");
  dialog.append(announcer);
  dialog.onclose = () => {
    if (!dialog.open && dialog.contains(announcer)) document.body.append(announcer);
    recoverFocus();
  };
  if (!dialog.open) dialog.showModal();
  return dialog;
}

/** Where the control that had the focus is gone, gives the focus to the line that says what is up. */
export function recoverFocus() {
  const { activeElement: focused, body } = document;
  if (focused === body || !focused?.getClientRects().length)
    document.getElementById("headline")?.focus({ preventScroll: true });
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {unknown} error an empty one clears the message
 */
export function showProblem(dialog, error) {
  const problem = dialog.querySelector(".problem");
  if (problem) problem.textContent = error ? reasonOf(error) : "";
  if (error) announce(reasonOf(error));
}

/**
 * Runs a dialog's job, one at a time. Success closes the dialog; a failure is shown in it.
 * @param {HTMLDialogElement} dialog
 * @param {() => Promise<unknown>} job
 */
export async function submit(dialog, job) {
  if (dialog.ariaBusy === "true") return;
  dialog.ariaBusy = "true";
  try {
    await job();
    dialog.close();
  } catch (error) {
    showProblem(dialog, error);
  } finally {
    dialog.ariaBusy = "false";
  }
}

/**
 * @param {string} question
 * @param {string} answer the label of the button that agrees
 * @param {() => Promise<unknown>} job
 */
export function confirmThen(question, answer, job) {
  find("#confirm-title").textContent = question;
  const agree = find("#confirm-yes");
  agree.textContent = answer;
  const dialog = openDialog("#confirm-dialog");
  agree.onclick = () => {
    // It doesn't wait for the job, which offline may take long.
    dialog.close();
    job().catch(complain);
  };
}
