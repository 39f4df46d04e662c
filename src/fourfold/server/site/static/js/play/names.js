// The player's name, which the browser remembers from game to game.

import { openDialog, submit } from "../page/dialogs.js";
import { find } from "../page/dom.js";
import { recall, remember } from "../page/storage.js";

/**
 * Fills in a dialog's name field.
 * @param {string} dialog its selector
 * @param {string} [name]
 * @returns {() => string} reads the field, and remembers it
 */
export function nameField(dialog, name = recall("name", "")) {
  const field = find(`${dialog} [name=player]`, HTMLInputElement);
  field.value = name;
  return () => (remember("name", field.value.trim()), field.value.trim());
}

/** @param {Api.Snapshot} room @param {import("./connection.js").Connection["send"]} send */
export function rename(room, send) {
  const name = nameField("#name-dialog", (room.seat && room[room.seat]?.name) || "");
  const dialog = openDialog("#name-dialog");
  find("#name-form").onsubmit = (event) => {
    event.preventDefault();
    submit(dialog, () => send({ type: "rename", name: name() }));
  };
}
