// In a game on screen, the table view stands beside the box, in a frame of its own.

import { byId, fill, html, say } from "./dom.js";
import { msg } from "./words.js";

/** @param {BoxMessage["onScreen"]} onScreen */
export function showBoardBeside(onScreen) {
  const place = byId("beside");
  document.body.classList.toggle("on-screen", Boolean(onScreen));
  place.hidden = byId("part").hidden = !onScreen;
  if (!onScreen) return fill(place);
  say(byId("you"), onScreen.you);
  say(byId("goal"), onScreen.goal);
  if (place.firstChild) return;
  const frame = html("iframe", { src: "/box/board", title: msg("The board") });
  // Its links lead to whole pages, which may not stand in a frame.
  frame.addEventListener("load", () => frame.contentDocument?.head.append(html("base", { target: "_top" })));
  fill(place, frame);
}
