// What this browser remembers. Where storage is blocked or full, it lasts until the page closes.

const PREFIX = "fourfold.v1.";

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} fallback also fixes the type: a stored value of another is ignored
 * @returns {T}
 */
export function recall(key, fallback) {
  if (unsaved.has(key)) return /** @type {T} */ (unsaved.get(key) ?? fallback);
  try {
    const value = JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
    return value?.constructor === fallback?.constructor ? value : fallback;
  } catch {
    return fallback;
  }
}

/** Drops what belongs to a person and not to the device, as they sign out. */
export function forgetPerson() {
  for (const key of ["seats", "unsent", "name", "finished"]) remember(key, null);
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} whether it will outlast the page
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}
