// Starting a game on screen: one click chooses the game and the side.

import "./storage.js";
import { button, byId, html, known } from "./dom.js";
import { follow, goAndPlay, live } from "./hosting.js";
import { showItems } from "./lists.js";
import { showUnfinished } from "./unfinished.js";
import { msg, wordPage } from "./words.js";

/** @param {HostGame} game */
function card({ key: game, title, onScreen }) {
  const { story, sides } = known(onScreen);
  return html(
    "section",
    { class: "card", "aria-label": title },
    html("h2", {}, title),
    html("p", {}, story),
    sides.map(({ key: side, label, goal }) =>
      button(
        [html("b", {}, msg("Play: {side}", { side: label })), html("span", {}, goal)],
        () => goAndPlay({ type: "screen", game, side }, true),
        "pick",
      ),
    ),
  );
}

wordPage();
follow(() => {
  const games = live.games.filter((game) => game.onScreen);
  showItems(
    byId("games"),
    games.map((game) => ({ key: game.key, looks: game.onScreen, make: () => card(game) })),
  );
  const unfinished = live.unfinished.filter((game) => game.onScreen);
  showUnfinished(unfinished);
  byId("resume").hidden = !unfinished.length;
});
