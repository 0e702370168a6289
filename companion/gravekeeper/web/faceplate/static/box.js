// The virtual box. It shows what the emulated parts show, and knows nothing of the games.

import { Buttons } from "./buttons.js";
import { drawMatrix, drawOled, setBrightness } from "./displays.js";
import { byId, html, say, toast } from "./dom.js";
import { post, Stream } from "./link.js";
import { Log } from "./log.js";
import { Sound } from "./sound.js";
import { Tray } from "./tray.js";

let page = null; // this stream's number: the box lets go of all that it holds when the stream ends
let sending = Promise.resolve();

/** One at a time, since two requests in flight could reach the box in either order. */
function send(input) {
  const from = page;
  if (from === null) return;
  sending = sending.then(async () => {
    try {
      if (from === page) await post("/api/box", { ...input, page });
    } catch (refusal) {
      toast(refusal.message);
      if (input.type === "button") stream.restart();
    }
  });
}

const buttons = new Buttons(send);
const tray = new Tray(send);
const sound = new Sound();
const log = new Log(byId("log"));

const SHOW = {
  page: (number) => (page = number),
  tray: (tokens, { liveries }) => tray.stock(tokens, liveries),
  oled: (frame) => drawOled(byId("oled"), frame),
  brightness: (brightness) => setBrightness(byId("oled"), brightness),
  matrix: (frame) => drawMatrix(byId("matrix"), frame),
  text: (text) => say(byId("screen-text"), text),
  held: (held) => buttons.showHeld(held),
  resting: (uid) => tray.showResting(uid),
  log: (told) => log.show(told?.game, told?.lines ?? [], (line) => html("li", {}, line.text)),
  tones(changes) {
    sound.play(changes);
    byId("speaker").classList.toggle("sounding", changes.at(-1)[1] > 0);
  },
};

function showOffline(offline) {
  byId("offline").hidden = !offline;
  document.body.classList.toggle("offline", offline);
}

const stream = new Stream("/api/box", {
  heard(message) {
    showOffline(false);
    for (const [part, value] of Object.entries(message)) SHOW[part]?.(value, message);
  },
  lost(refusal) {
    page = null;
    showOffline(true);
    buttons.letGo();
    sound.silence();
    if (refusal?.status === 401) location.assign("/table");
  },
});

const showSound = () => say(byId("sound"), `Sound: ${sound.on ? "on" : "off"}`);
byId("sound").addEventListener("click", () => {
  sound.toggle();
  showSound();
});
// Enter must stay OK after a click, and not press again whatever was clicked.
addEventListener("click", (event) => event.detail && setTimeout(() => document.activeElement.blur()));
showSound();
stream.connect();
