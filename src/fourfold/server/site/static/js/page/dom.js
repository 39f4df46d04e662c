// Building and finding elements. Text only ever enters the page as text nodes.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | null | undefined | false} Child */

/**
 * Sets attributes; `false`, `null` and `undefined` remove one.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function set(element, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return set(document.createElement(tag), attributes, ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, ...children);
}

/**
 * @param {string} label
 * @param {() => void} onPress
 * @param {Attributes} [attributes]
 */
export function button(label, onPress, attributes = {}) {
  const made = html("button", { type: "button", class: "button", ...attributes }, label);
  made.addEventListener("click", onPress);
  return made;
}

/**
 * An element that the page's template must hold.
 * @template {Element} [E=HTMLElement]
 * @param {string} selector
 * @param {new () => E} [type]
 * @returns {E}
 */
export function find(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`The page lacks ${selector}`);
  return /** @type {E} */ (found);
}

/**
 * A form control's value, by name.
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function valueOf(form, name) {
  return String(new FormData(form).get(name) ?? "");
}

/**
 * Checks one of a form's radio buttons.
 * @param {HTMLFormElement} form
 * @param {string} name
 * @param {string} value
 */
export function choose(form, name, value) {
  /** @type {RadioNodeList} */ (form.elements.namedItem(name)).value = value;
}

/**
 * Shows a count on a badge, or hides the badge if it is zero.
 * @param {string} selector
 * @param {number} count
 * @param {string} meaning the count in words, for screen readers
 */
export function showCount(selector, count, meaning) {
  const badge = find(selector);
  badge.hidden = !count;
  badge.replaceChildren(
    html("span", { "aria-hidden": "true" }, `${count}`),
    html("span", { class: "unseen" }, meaning),
  );
}
