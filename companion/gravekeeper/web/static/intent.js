// One intent, one action. Every click and deciding key of every page passes here first, and is dropped if
// it cannot have been meant for what it would act on:
//
// - A repeat: the same place or the same key again, too soon after the last time, or too soon after the
//   control under it appeared. A held key repeats, and so does the second half of a double click.
// - An ambush: a control has only just appeared, and not in answer to this player.
//
// Nothing else waits, so a player who knows the way may tap one place after another at any speed.
// Times are the events' own, so a busy page judges as an idle one would.
//
// `data-again` on a control, or around it, eases this. "now" is for what only counts or has a guard of its
// own. "soon" is for a keypad, where a slow double click means two of a kind.

const TOO_SOON = 350; // milliseconds
const ANSWERED_WITHIN = 1000;
const SAME_PLACE = 24; // pixels
const CONTROLS = "button, a, summary, [data-square]";

/** @typedef {{x: number, y: number}} Point */

/** @type {WeakMap<Element, {at: number, asked: boolean}>} */
const appearances = new WeakMap();
/** @type {{where: Point | string, at: number}} */
let last = { where: "", at: -Infinity };
let answerDueBy = -Infinity;

/** @param {Point} one @param {Point} other */
export const samePlace = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) < SAME_PLACE;

/**
 * Say that the controls in these parts of the page are new, or have a new meaning. The first such change
 * after an input is taken for its answer.
 * @param {Element[]} parts
 */
export function appeared(...parts) {
  const at = performance.now();
  for (const part of parts) appearances.set(part, { at, asked: at < answerDueBy });
  queueMicrotask(() => (answerDueBy = -Infinity));
}

/** @param {Element | null} element @returns {{at: number, asked: boolean} | undefined} */
const appearanceOf = (element) =>
  element ? (appearances.get(element) ?? appearanceOf(element.parentElement)) : undefined;

/** @param {Point | string} where */
function isAsBefore(where) {
  const before = last.where;
  return typeof where === "string" || typeof before === "string"
    ? where === before
    : samePlace(where, before);
}

/**
 * @param {Event} event
 * @param {Point | string} where A place or a key.
 * @param {boolean} repeated Whether the browser says so.
 */
function judge(event, where, repeated) {
  const at = event.timeStamp;
  const again = isAsBefore(where);
  const appearance = appearanceOf(/** @type {Element} */ (event.target));
  const unseen = appearance && at - appearance.at < TOO_SOON && (again || !appearance.asked);
  if (repeated || unseen || (again && at - last.at < TOO_SOON)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else answerDueBy = at + ANSWERED_WITHIN;
  last = { where, at };
}

/** @param {Event} event @param {string} selector */
const around = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);
/** @param {Event} event */
const easing = (event) => around(event, "[data-again]")?.getAttribute("data-again");

/** @param {MouseEvent} event */
function clicked(event) {
  // With no count, it comes from a key that has been judged already, or from a screen reader.
  if (!event.detail || easing(event) === "now" || !around(event, CONTROLS)) return;
  judge(event, { x: event.clientX, y: event.clientY }, event.detail > 1 && !easing(event));
}

/** @param {KeyboardEvent} event */
function keyed(event) {
  const { key } = event;
  const presses =
    key === "Enter" ? around(event, `${CONTROLS}, input`) : key === " " && around(event, CONTROLS);
  if (key === "Escape" || (presses && easing(event) !== "now")) return judge(event, key, event.repeat);
  last = { where: "", at: -Infinity }; // the player has moved on, so the next Enter is a new one
  answerDueBy = event.timeStamp + ANSWERED_WITHIN;
}

addEventListener("click", clicked, { capture: true });
addEventListener("keydown", keyed, { capture: true });
