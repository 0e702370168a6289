// Joining, and the seats: taking one, naming its player, freeing it.

import { emblem } from "./art.js";
import { choice, closeDialog, openDialog, openSheet } from "./dialogs.js";
import { button, byId, html } from "./dom.js";
import { request, tried } from "./requests.js";

/** The QR code's address ends in the code. It is taken off, so that the host's is not left on show. */
export async function startJoining(joined) {
  async function join(code) {
    try {
      await request({ type: "join", code });
      byId("code").value = byId("join-error").textContent = "";
    } catch (refusal) {
      byId("join-error").textContent = refusal.message;
    }
    joined();
  }

  function joinByAddress() {
    const code = location.hash.slice(1);
    history.replaceState(null, "", location.pathname);
    return code ? join(code) : joined();
  }

  byId("join").addEventListener("submit", (event) => {
    event.preventDefault();
    join(byId("code").value);
  });
  addEventListener("hashchange", joinByAddress);
  await joinByAddress();
}

export function seatPicker({ liveries }, { game, players }, you, watch) {
  const seatButton = ({ name, colour, side, bot, phone }, seat) =>
    button(
      [
        emblem(liveries[colour]),
        name,
        html("span", { class: "faint" }, bot ? "bot" : phone ? "taken" : side),
      ],
      () => tried({ type: "claim", game, seat }),
      "wide",
      { disabled: Boolean(bot || phone) },
    );
  return [
    html("h2", {}, "Who are you?"),
    players.map(seatButton),
    button(you.host ? "Play for the whole table" : "Just watch", watch, "quiet"),
  ];
}

export function askName({ game, players }, seat) {
  const input = html("input", { id: "name", value: players[seat].name, autocomplete: "off", required: true });
  const complaint = html("p", { role: "alert" });
  async function onsubmit(event) {
    event.preventDefault();
    try {
      await request({ type: "rename", game, seat, name: input.value });
      closeDialog();
    } catch (refusal) {
      complaint.textContent = refusal.message;
    }
  }
  const buttons = html(
    "div",
    { class: "row" },
    button("Cancel", closeDialog),
    html("button", { class: "plain main" }, "Save"),
  );
  openDialog(
    `${players[seat].colour}'s seat`,
    html("form", { onsubmit }, html("label", { for: "name" }, "Name"), input, complaint, buttons),
  );
  input.select();
}

export const free = ({ game }, seat) => tried({ type: "free", game, seat });

export function openSeats(view, code) {
  const rows = view.players.map(({ name, phone }, seat) =>
    html(
      "div",
      { class: "row" },
      choice(`Rename ${name}`, () => askName(view, seat)),
      phone && choice(`Free ${name}'s seat`, () => free(view, seat)),
    ),
  );
  const phones = code
    ? `Phones join with the code ${code}.`
    : "Phones are off. The box's menu switches them on.";
  openSheet("Names and phones", html("p", { class: "faint" }, phones), rows);
}
