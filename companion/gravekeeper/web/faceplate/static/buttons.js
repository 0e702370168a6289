// The seven buttons, by pointer and by key. Each goes down once and comes up once, whatever holds it.

const KEYS = {
  arrowup: "up",
  arrowdown: "down",
  arrowleft: "left",
  arrowright: "right",
  enter: "ok",
  " ": "ok",
  e: "end",
  end: "end",
  u: "undo",
  backspace: "undo",
};

export class Buttons {
  #send;
  #elements = [...document.querySelectorAll("[data-button]")];
  #fingers = new Map(); // a pointer or a key, and the button that it holds
  #heldOnTheBox = [];

  constructor(send) {
    this.#send = send;
    for (const element of this.#elements) this.#listenTo(element, element.dataset.button);
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, (event) => this.#lift(event.pointerId));
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#lift(event.code) && event.preventDefault());
    // A page that has lost the focus is never told that the key came up.
    addEventListener("blur", () => this.letGo());
    document.addEventListener("visibilitychange", () => this.letGo());
  }

  letGo() {
    for (const finger of [...this.#fingers.keys()]) this.#lift(finger);
  }

  showHeld(buttons = this.#heldOnTheBox) {
    this.#heldOnTheBox = buttons;
    for (const element of this.#elements) {
      const button = element.dataset.button;
      element.classList.toggle("down", this.#holds(button) || buttons.includes(button));
    }
  }

  #listenTo(element, button) {
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      element.setPointerCapture(event.pointerId);
      this.#put(event.pointerId, button);
    });
    element.addEventListener("contextmenu", (event) => event.preventDefault()); // a long touch is a hold
    // A screen reader or voice control clicks with neither pointer nor key.
    element.addEventListener("click", (event) => {
      if (event.detail || event.pointerType) return;
      this.#put("click", button);
      this.#lift("click");
    });
  }

  #keyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const focused = ["Enter", " "].includes(event.key) && event.target.closest("a, button, input");
    const button = focused ? focused.dataset.button : KEYS[event.key.toLowerCase()];
    if (!button) return;
    event.preventDefault();
    if (!event.repeat) this.#put(event.code, button);
  }

  #holds(button) {
    return [...this.#fingers.values()].includes(button);
  }

  #put(finger, button) {
    this.#lift(finger);
    if (!this.#holds(button)) this.#send({ type: "button", button, down: true });
    this.#fingers.set(finger, button);
    this.showHeld();
  }

  #lift(finger) {
    const button = this.#fingers.get(finger);
    if (!this.#fingers.delete(finger)) return false;
    if (!this.#holds(button)) this.#send({ type: "button", button, down: false });
    this.showHeld();
    return true;
  }
}
