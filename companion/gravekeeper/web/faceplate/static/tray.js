// The tray of tokens. A click taps one; a drag, or a click with the box ticked, leaves it on the reader.

import { emblem } from "./art.js";
import { byId, fill, html } from "./dom.js";

export class Tray {
  #send;
  #tokens = [];
  #liveries = {};
  #dragged = null;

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

  stock(tokens, liveries) {
    [this.#tokens, this.#liveries] = [tokens, liveries];
    byId("tokens").hidden = byId("reader").hidden = !tokens.length;
    const groups = [...new Set(tokens.map((token) => token.group))];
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

  showResting(uid) {
    const token = this.#tokens.find((token) => token.uid === uid);
    fill(byId("resting"), token && this.#drawn("span", token));
    byId("reader").setAttribute("aria-disabled", !token);
    byId("reader").setAttribute("aria-label", token ? `Lift ${token.label} off the reader` : "Reader");
    for (const element of byId("tray").querySelectorAll(".token")) {
      element.classList.toggle("away", element.dataset.uid === uid);
    }
  }

  #drawn(tag, token, attributes = {}) {
    const livery = token.kind === "player" && this.#liveries[token.label];
    return html(tag, { class: `token ${token.kind}`, ...attributes }, livery && emblem(livery), token.label);
  }

  #inTray(token) {
    return this.#drawn("button", token, {
      type: "button",
      draggable: "true",
      "data-uid": token.uid,
      "aria-label": `${token.label} token`,
      onclick: () => this.#put(token.uid, byId("stay").checked),
      ondragstart: (event) => {
        event.dataTransfer.setData("text/plain", token.label);
        this.#drag(token.uid);
      },
      ondragend: () => this.#drag(null),
    });
  }

  #drag(uid) {
    this.#dragged = uid;
    byId("reader").classList.toggle("wanted", uid !== null);
  }

  #put(uid, stay) {
    this.#send({ type: "token", uid, stay });
  }
}
