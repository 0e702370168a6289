// Stepping through a finished game.

import { choice, openSheet } from "./dialogs.js";
import { button, byId, fill, html } from "./dom.js";
import { tried } from "./requests.js";

export class Replay {
  #redraw;
  #wanted = null;
  #fetching = false;
  #slider = html("input", {
    type: "range",
    min: 0,
    "aria-label": "Step",
    oninput: () => this.#go(Number(this.#slider.value)),
  });
  #caption = html("span");
  shown = null; // its scenery, its view and its step

  constructor(redraw) {
    this.#redraw = redraw;
    const by = (steps) => () => this.#go(this.#wanted.step + steps);
    const moves = [
      ["⇤", "First step", -Infinity],
      ["←", "Step back", -1],
      ["→", "Step on", 1],
      ["⇥", "Last step", Infinity],
    ];
    fill(
      byId("replay"),
      html(
        "p",
        { class: "prompt" },
        this.#caption,
        button("Back to the table", () => this.close(), "quiet"),
      ),
      this.#slider,
      html(
        "div",
        { class: "row" },
        moves.map(([sign, name, steps]) => button(sign, by(steps), "", { "aria-label": name })),
      ),
    );
    addEventListener("keydown", (event) => {
      const steps = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (this.shown && steps && event.target.tagName !== "INPUT") by(steps)();
    });
  }

  async choose() {
    const reply = await tried({ type: "games" });
    if (!reply) return;
    const rows = reply.games.map(({ game, title, victory, players }) =>
      choice(`${game}. ${title}`, () => this.open(game), `${victory}. ${players.join(", ")}`),
    );
    openSheet("Finished games", rows.length ? rows : html("p", {}, "No game has been finished yet."));
  }

  open(game) {
    this.#wanted = { game, step: 0 };
    this.#fetch();
  }

  close() {
    this.#wanted = this.shown = null;
    this.#redraw();
  }

  #go(step) {
    this.#wanted = { ...this.#wanted, step: Math.max(0, Math.min(step, this.shown.steps)) };
    this.#fetch();
  }

  /** One request at a time: a dragged slider skips the steps that it has already passed. */
  async #fetch() {
    if (this.#fetching) return;
    this.#fetching = true;
    const wanted = this.#wanted;
    const reply = await tried({ type: "step", ...wanted });
    this.#fetching = false;
    if (!this.#wanted) return;
    if (!reply) return this.close();
    // The board is laid afresh whenever its scenery is another object.
    const scenery = this.shown?.game === wanted.game ? this.shown.scenery : reply.scenery;
    this.shown = { ...reply, ...wanted, scenery };
    this.#slider.max = reply.steps;
    this.#slider.value = this.#wanted.step;
    this.#caption.textContent = `Step ${wanted.step} of ${reply.steps}`;
    this.#redraw();
    if (this.#wanted !== wanted) this.#fetch();
  }
}
