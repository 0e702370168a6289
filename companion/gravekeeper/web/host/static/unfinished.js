// The games that can be resumed.

import { button, byId, html } from "./dom.js";
import { goAndPlay } from "./hosting.js";
import { showItems } from "./lists.js";
import { msg } from "./words.js";

/** @param {UnfinishedGame} game */
function row({ number, title, players, onScreen, onTable }) {
  const name = msg("Game {number}: {title}", { number, title });
  const label = onTable ? msg("Go to game {number}", { number }) : msg("Resume game {number}", { number });
  const who = onScreen ? msg("On screen: {players}", { players }) : players;
  return html(
    "li",
    {},
    html(
      "div",
      { class: "line" },
      html("span", { class: "label" }, html("b", {}, name), html("span", { class: "help faint" }, who)),
      button(label, () => goAndPlay({ type: "resume", number }, onScreen), onTable ? "main" : ""),
    ),
  );
}

/** @param {UnfinishedGame[]} games */
export const showUnfinished = (games) =>
  showItems(
    byId("unfinished"),
    games.map((game) => ({ key: String(game.number), looks: game, make: () => row(game) })),
  );
