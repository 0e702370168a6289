// A list of announcements, newest first, that is only added to: a screen reader reads out what is added.

import { fill } from "./dom.js";

const KEPT = 150;

export class Log {
  #list;
  /** @type {number | string | null} */
  #game = null;
  #revision = -1;
  #linesOfIt = 0; // a result may be added to a revision once its move has been made

  /** @param {Element} list */
  constructor(list) {
    this.#list = list;
  }

  /**
   * Returns the lines that are news to somebody who has been watching this game.
   * @param {number | string | null} game
   * @param {LogLine[]} lines
   * @param {(line: LogLine) => Node} draw
   */
  show(game, lines, draw) {
    const latest = lines.at(-1)?.revision ?? -1;
    const afresh = game !== this.#game;
    if (afresh) {
      fill(this.#list);
      [this.#game, this.#revision] = [game, -1];
    }
    const added = [
      ...lines.filter((line) => line.revision === this.#revision).slice(this.#linesOfIt),
      ...lines.filter((line) => line.revision > this.#revision),
    ];
    this.#linesOfIt = lines.filter((line) => line.revision === latest).length;
    this.#revision = Math.max(latest, this.#revision);
    for (const line of added) this.#list.prepend(draw(line));
    while (this.#list.children.length > KEPT) this.#list.lastChild?.remove();
    return afresh ? [] : added;
  }
}
