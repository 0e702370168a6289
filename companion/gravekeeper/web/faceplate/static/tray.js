// The tray of tokens. A click taps one; a drag, or a click with the box ticked, leaves it on the reader.

import { emblem } from "./art.js";
import { byId, fill, html } from "./dom.js";
import { msg } from "./words.js";

/** @import { Attributes } from "./dom.js" */

export class Tray {
  #send;
  /** @type {Token[]} */
  #tokens = [];
  /** @type {Record<Key, Livery>} */
  #liveries = {};
  /** @type {string | null} */
  #dragged = null;

  /** @param {(input: BoxInput) => void} send */
  constructor(send) {
    this.#send = send;
    const reader = byId("reader");
    reader.addEventListener("click", () => this.#put(null, false));
    reader.addEventListener("dragover", (event) => this.#dragged && event.preventDefault());
    reader.addEventListener("drop", (event) => {
      event.preventDefault();
      this.#put(this.#dragged, true);
    });
  }

  /** @param {Token[]} tokens @param {Record<Key, Livery>} liveries */
  stock(tokens, liveries) {
    [this.#tokens, this.#liveries] = [tokens, liveries];
    byId("tokens").hidden = byId("reader").hidden = !tokens.length;
    const groups = [...new Set(tokens.map((token) => token.group))];
    /** @param {string} group */
    const inGroup = (group) => tokens.filter((token) => token.group === group);
    fill(
      byId("tray"),
      groups.map((group) => [
        html("h3", {}, group),
        html(
          "ul",
          {},
          inGroup(group).map((token) => html("li", {}, this.#inTray(token))),
        ),
      ]),
    );
  }

  /** @param {string | null} uid */
  showResting(uid) {
    const token = this.#tokens.find((token) => token.uid === uid);
    fill(byId("resting"), token && this.#drawn("span", token));
    byId("reader").setAttribute("aria-disabled", String(!token));
    const label = token ? msg("Lift {token} off the reader", { token: token.label }) : msg("Reader");
    byId("reader").setAttribute("aria-label", label);
    for (const element of byId("tray").querySelectorAll("button")) {
      element.classList.toggle("away", element.dataset.uid === uid);
    }
  }

  /** @param {"span" | "button"} tag @param {Token} token @param {Attributes} attributes */
  #drawn(tag, token, attributes = {}) {
    const livery = token.colour && this.#liveries[token.colour];
    return html(tag, { class: `token ${token.kind}`, ...attributes }, livery && emblem(livery), token.label);
  }

  /** @param {Token} token */
  #inTray(token) {
    return this.#drawn("button", token, {
      type: "button",
      draggable: "true",
      "data-uid": token.uid,
      "aria-label": msg("{token} token", { token: token.label }),
      onclick: () => this.#put(token.uid, /** @type {HTMLInputElement} */ (byId("stay")).checked),
      ondragstart: (event) => {
        event.dataTransfer?.setData("text/plain", token.label);
        this.#drag(token.uid);
      },
      ondragend: () => this.#drag(null),
    });
  }

  /** @param {string | null} uid */
  #drag(uid) {
    this.#dragged = uid;
    byId("reader").classList.toggle("wanted", uid !== null);
  }

  /** @param {string | null} uid @param {boolean} stay */
  #put(uid, stay) {
    this.#send({ type: "token", uid, stay });
  }
}
