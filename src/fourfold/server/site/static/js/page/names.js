// The player's name, which the browser remembers from game to game.

import { find } from "./dom.js";
import { t } from "./language.js";
import { ownProfile } from "./profile.js";
import { recall, remember } from "./storage.js";

/**
 * Fills in a name field. A profile's name cannot be changed there.
 * @param {string} place the selector of what holds it
 * @param {string} [name]
 * @returns {() => string} reads the field and remembers it, or throws if it is too long
 */
export function nameField(place, name = recall("name", "")) {
  const field = find(`${place} [name=player]`, HTMLInputElement);
  field.value = name;
  ownProfile().then((profile) => {
    if (profile.name) [field.value, field.readOnly] = [profile.name, true];
  });
  return () => {
    const typed = field.value.trim();
    const [length, most] = [[...typed].length, Number(field.dataset.most)];
    if (length > most)
      throw new Error(t("A name has at most {most} characters, not {length}.", { most, length }));
    remember("name", typed);
    return typed;
  };
}
