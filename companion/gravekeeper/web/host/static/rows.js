// The set-up's rows. It knows the kinds of control that a row may have, and no row by name.

import { emblem } from "./art.js";
import { button, html, known, say } from "./dom.js";
import { live } from "./hosting.js";
import { isRedrawing, showItems } from "./lists.js";
import { msg } from "./words.js";

/** @import { Content } from "./dom.js" */
/** @import { Item } from "./lists.js" */
/**
 * What a list's rows do. In one that `answers` a question, a name is not saved until it is entered.
 * @typedef {object} Desk
 * @property {(change: RowChange, tell?: (reason: string) => void) => Promise<unknown>} change
 * @property {(row: SetUpRow) => void} ask
 * @property {() => void} start
 * @property {boolean} [answers]
 */

/** @param {SetUpRow[]} rows @param {Desk} desk @returns {Item[]} */
export function rowItems(rows, desk) {
  const first = rows.find(({ section, path }) => section && !section.asks && !path[1]);
  return rows.map((row) => {
    const { path, section, help, value, chosen, ...rest } = row;
    return {
      key: JSON.stringify(path),
      looks: [rest, section?.asks],
      make: () => html("li", { class: row.starts && "start" }, parts(row, desk, row === first)),
      update(element) {
        say(known(element.querySelector(".help")), help);
        const shown = element.querySelector(":scope > .line .value, :scope > details > summary .value");
        if (shown) say(shown, value);
        showChosen(element, chosen);
        if (section && !section.asks)
          showItems(known(element.querySelector("ul")), rowItems(section.rows, desk));
      },
    };
  });
}

/** @param {SetUpRow} row @param {Desk} desk @param {boolean} open @returns {Content} */
function parts(row, desk, open) {
  const { path, label, options, section } = row;
  const choices =
    options.length > 0 &&
    optionButtons(label, options, (option, was) => desk.change({ type: "choose", path, option, was }));
  const badge = row.colour && emblem(live.liveries[row.colour]);
  const value = !choices && html("span", { class: "value" });
  if (section && !section.asks) {
    const summary = html("summary", {}, labelled(badge, html("b", {}, label)), value);
    return [
      html("details", { open }, summary, html("ul", { class: "rows" })),
      choices && html("div", { class: "line" }, choices),
    ];
  }
  return html("div", { class: "line" }, labelled(badge, mainControl(row, desk)), value, choices);
}

/** @param {Content} badge @param {Content} label */
export const labelled = (badge, label) =>
  html("span", { class: "label" }, badge, label, html("span", { class: "help faint" }));

/** @param {SetUpRow} row @param {Desk} desk */
function mainControl(row, desk) {
  if (row.starts) return button(row.label, desk.start, "main");
  if (row.section) return button(row.label, () => desk.ask(row), "opens", { "aria-haspopup": "dialog" });
  if (row.spelling) return field(row, row.spelling, desk);
  if (row.picks) return button(row.label, () => desk.change({ type: "pick", path: row.path }));
  return html("b", {}, row.label);
}

/**
 * @param {string} label
 * @param {string[]} options
 * @param {(option: string, was: string | null) => void} choose
 */
export function optionButtons(label, options, choose) {
  const group = html("div", { class: "options", role: "group", "aria-label": label });
  const was = () => group.querySelector('[aria-pressed="true"]')?.textContent ?? null;
  group.append(...options.map((option) => button(option, () => choose(option, was()))));
  return group;
}

/** @param {HTMLElement} row @param {string | null} chosen */
export function showChosen(row, chosen) {
  for (const option of row.querySelectorAll(":scope > .line .options button"))
    option.setAttribute("aria-pressed", String(option.textContent === chosen));
}

/** @param {SetUpRow} row @param {{title: string, now: string}} spelling @param {Desk} desk */
function field({ path, label }, { title, now }, desk) {
  const input = html("input", { value: now, autocomplete: "off", spellcheck: "false", enterkeyhint: "next" });
  const fault = html("span", { role: "alert" });
  /** @type {string | null} */
  let sent = null;

  async function save() {
    if (isRedrawing() || input.value === sent) return;
    sent = input.value;
    say(fault, "");
    input.ariaInvalid = null;
    if (await desk.change({ type: "spell", path, text: sent }, (reason) => say(fault, reason))) return;
    sent = null;
    input.ariaInvalid = "true";
    input.focus();
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    if (input.value !== now) save();
    const fields = [...known(input.closest("ul")).querySelectorAll("input")];
    if (!desk.answers) fields[fields.indexOf(input) + 1]?.focus();
  }

  if (desk.answers) {
    const enter = html("button", { class: "plain" }, msg("Save"));
    return html("form", { onsubmit }, html("label", {}, label, input), enter, fault);
  }
  input.ariaLabel = input.placeholder = title;
  input.addEventListener("change", () => (input.value === now ? say(fault, "") : save()));
  return html("form", { onsubmit }, input, fault);
}
