// The cards that only show: whose turn, the news, the hand, the dice, the players and the log.

import { bitmap, emblem } from "./art.js";
import { lastThrow, odds } from "./dice.js";
import { byId, fill, html, say } from "./dom.js";
import { Log } from "./log.js";

const log = new Log(byId("log"));
let throwShown;

/** `story` names the log: when it changes, the log starts again. Returns the log's new lines. */
export function showPanels(scenery, view, seat, story) {
  const lines = log.show(story, view.log, (line) => logLine(scenery, line));
  byId("turn").classList.toggle("yours", seat !== null && seat === view.turn);
  fill(byId("turn"), view.outcome ? victory(scenery, view.outcome) : turn(scenery, view, seat));
  fill(byId("news"), news(scenery, view));
  fill(byId("hand"), hand(view.hand));
  fill(byId("players"), players(scenery, view));
  showDice(view);
  say(byId("standing"), view.standing);
  return lines;
}

/** An old throw beside the odds of a new one would be taken for its result. */
function showDice({ stakes, throw: thrown, revision }) {
  const latest = thrown?.revision === revision;
  const shown = thrown && (latest || !stakes) && lastThrow(thrown, latest && throwShown !== revision);
  throwShown = thrown?.revision;
  fill(byId("dice"), stakes && odds(stakes), shown);
  byId("dice").classList.toggle("current", Boolean(stakes) || latest);
}

function turn({ liveries }, view, seat) {
  const player = view.players[view.turn];
  const when = view.round ? `Round ${view.round}` : "Setting up";
  return [
    emblem(liveries[player.colour]),
    html("h2", {}, `${when} · ${seat === view.turn ? "Your turn" : player.side}`),
    html("p", { class: "name" }, player.name),
    html("p", { class: `limits${view.urgent ? " urgent" : ""}` }, view.limits),
  ];
}

function victory({ cues }, { kind, victory, reason, summary }) {
  return [
    cues[kind] ? bitmap(cues[kind].picture) : html("span", { class: "bitmap" }),
    html("h2", {}, "Game over"),
    html("p", { class: "name" }, victory),
    html("p", {}, reason),
    html(
      "dl",
      {},
      summary.map(([label, value]) => html("div", {}, html("dt", {}, label), html("dd", {}, value))),
    ),
  ];
}

/** What the box would stop play to announce. */
function news({ cues }, view) {
  const latest = view.log.filter(({ revision, kind }) => revision === view.revision && cues[kind]?.pauses);
  return latest
    .filter(({ kind }) => kind !== view.outcome?.kind)
    .map(({ kind, text }) =>
      html("p", {}, bitmap(cues[kind].picture), html("span", {}, html("b", {}, cues[kind].headline), text)),
    );
}

function hand(decks) {
  const deck = ([name, cards]) =>
    html(
      "div",
      {},
      html("h3", {}, name),
      cards.length
        ? html(
            "ul",
            { "aria-label": name },
            cards.map((card) => html("li", {}, card)),
          )
        : html("p", {}, "None"),
    );
  const held = Object.entries(decks);
  return (
    held.some(([, cards]) => cards.length) && [
      html("h2", {}, "Your hand"),
      html("div", { class: "decks" }, held.map(deck)),
    ]
  );
}

function marks({ icons }, list) {
  const mark = ({ icon, words }) => html("span", {}, icons[icon] && bitmap(icons[icon]), words);
  return list.length > 0 && html("p", { class: "marks" }, list.map(mark));
}

function players(scenery, view) {
  const player = ({ name, colour, side, bot, phone, out, marks: own }, seat) =>
    html(
      "li",
      { class: out && "out", "aria-current": seat === view.turn && "true" },
      emblem(scenery.liveries[colour]),
      html("b", {}, name),
      html("span", { class: "faint" }, [bot && "bot", phone && "phone", side].filter(Boolean).join(" · ")),
      marks(scenery, own),
    );
  return [html("h2", {}, "Players"), html("ul", {}, view.players.map(player)), marks(scenery, view.counts)];
}

function logLine({ cues }, { kind, text }) {
  return html(
    "li",
    { class: cues[kind]?.pauses && "notable" },
    cues[kind] && bitmap(cues[kind].picture),
    html("span", {}, text),
  );
}
