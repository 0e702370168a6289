// The menu: all that is not a move.

import { choice, openSheet } from "./dialogs.js";
import { html } from "./dom.js";
import { about } from "./requests.js";
import { askName, free, openSeats } from "./seats.js";
import { voice } from "./voice.js";

export function openMenu({ scenery, view, you }, page) {
  openSheet(
    "Menu",
    view && gameRows(scenery, view, you, page),
    choice("Finished games", () => page.replay.choose()),
    voice.possible && choice("Read aloud", () => voice.toggle(), voice.on ? "on" : "off"),
    you.faceplate && html("a", { class: "plain wide", href: "/box" }, "The box's faceplate"),
  );
}

function gameRows(scenery, view, you, page) {
  const seated = you.seat !== null;
  const inGroup = (group) => view.offers.filter((offer) => offer.group === group);
  const rowFor = (offer) => choice(offer.label, () => page.take(offer, view));
  return [
    view.redo && choice("Redo", () => about(view, { type: "redo" })),
    inGroup("fix").length > 0 &&
      choice("Correct something", () => openSheet("Corrections", inGroup("fix").map(rowFor))),
    inGroup("stop").map(rowFor),
    you.host && choice("Names and phones", () => openSeats(view, you.code)),
    seated && choice("Change my name", () => askName(view, you.seat)),
    seated && (you.host || !scenery.hands) && choice("Leave my seat", () => free(view, you.seat)),
    !seated && !you.local && choice("Take a seat", page.pickSeat),
    choice("Rules", () => openRules(scenery)),
  ];
}

function openRules({ title, reminder, houseRules, credit }) {
  const entries = [
    ...reminder,
    ...houseRules.map(([name, text]) => [`House rule: ${name.toLowerCase()}`, text]),
  ];
  const list = html(
    "dl",
    { tabindex: -1, autofocus: true },
    entries.map(([name, text]) => [html("dt", {}, name), html("dd", {}, text)]),
  );
  openSheet(title, list, html("p", { class: "faint" }, credit));
}
