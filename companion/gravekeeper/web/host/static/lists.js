// Lists that change under the host's hands. What has not changed is left alone, so it keeps the focus.

import { appeared } from "./intent.js";

/**
 * `looks` is all that `make` draws from. `update` sees to the rest, in new elements and old.
 * @typedef {{key: string, looks: unknown, make(): HTMLElement, update?(element: HTMLElement): void}} Item
 */

const CONTROLS = "button, input, summary";
/** @type {WeakMap<Element, {key: string, looks: string}>} */
const drawn = new WeakMap();
let redrawing = 0;

/** A field that is taken away says that it has changed, as if it had been left. */
export const isRedrawing = () => redrawing > 0;

/** @param {HTMLElement} list @param {Item[]} items */
export function showItems(list, items) {
  const before = /** @type {HTMLElement[]} */ ([...list.children]);
  const focused = before.find((element) => element.contains(document.activeElement));
  const control = focused ? controls(focused).findIndex((one) => one === document.activeElement) : -1;
  const sameKey = items.map(({ key }) => before.find((element) => drawn.get(element)?.key === key));
  const after = items.map((item, at) => elementFor(item, sameKey[at]));
  redrawing++;
  for (const element of before) if (!after.includes(element)) element.remove();
  for (const [at, element] of after.entries()) {
    if (list.children[at] !== element) list.insertBefore(element, list.children[at] ?? null);
    if (before.length && before[at] !== element) appeared(element);
    items[at].update?.(element);
  }
  redrawing--;
  if (focused && !list.contains(document.activeElement)) {
    const heir = after[sameKey.indexOf(focused)] ?? after[before.indexOf(focused)] ?? after[0];
    if (heir) (controls(heir)[sameKey.includes(focused) ? control : 0] ?? controls(heir)[0])?.focus();
  }
}

/** @param {HTMLElement} element */
const controls = (element) => /** @type {HTMLElement[]} */ ([...element.querySelectorAll(CONTROLS)]);

/** @param {Item} item @param {HTMLElement | undefined} old */
function elementFor({ key, make, ...item }, old) {
  const looks = JSON.stringify(item.looks);
  if (old && drawn.get(old)?.looks === looks) return old;
  const element = make();
  drawn.set(element, { key, looks });
  return element;
}
