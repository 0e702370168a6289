// Making elements. Text only ever becomes a text node, so a player's name cannot become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Child | {[at: number]: Content, length: number}} Content */
/** @typedef {HTMLElementEventMap} Events */
/** @typedef {{[Type in keyof Events as `on${Type}`]?: (event: Events[Type]) => void}} Handlers */
/** @typedef {string | number | boolean | null | undefined | ((event: never) => void)} Attribute */
/** @typedef {Handlers & Record<string, Attribute>} Attributes */

/**
 * For what the page's own order of work has already supplied.
 * @template T
 * @param {T | null | undefined} value
 */
export function known(value) {
  if (value === null || value === undefined) throw new TypeError("The page used something that it lacks.");
  return value;
}

/** @param {string} id */
export const byId = (id) => known(document.getElementById(id));

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {Content} children
 */
function made(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function")
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Content[]} children
 */
export const html = (tag, attributes = {}, ...children) =>
  made(document.createElement(tag), attributes, children);

/** @param {keyof SVGElementTagNameMap} tag @param {Attributes} attributes @param {Content[]} children */
export const svg = (tag, attributes = {}, ...children) =>
  made(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {Content} content @returns {(Node | string)[]} */
function flattened(content) {
  if (Array.isArray(content)) return content.flatMap(flattened);
  if (content instanceof Node) return [content];
  return content || content === 0 ? [String(content)] : [];
}

/**
 * Replace an element's children. Lists are flattened, and false, null and "" are left out.
 * @param {Element} element
 * @param {Content[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...flattened(children));
}

/**
 * @param {Content} label
 * @param {(event: MouseEvent) => void} onclick
 * @param {string} style
 * @param {Attributes} attributes
 */
export const button = (label, onclick, style = "", attributes = {}) =>
  html("button", { type: "button", class: `plain ${style}`, onclick, ...attributes }, label);

/**
 * A live region is read out whenever it is written to, even with the words that it had.
 * @param {Element} element
 * @param {string} text
 */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {number | undefined} */
let toastTimer;

/** @param {string} text */
export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), 5000);
}
