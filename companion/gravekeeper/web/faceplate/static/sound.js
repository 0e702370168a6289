// The buzzer: a square wave that follows the tone on its pin.

const VOLUME = 0.05;
const DELAY = 0.08; // seconds in hand, so that a note that arrives late still keeps its length

export class Sound {
  #audio = null;
  #oscillator;
  #gain;
  #offset = -Infinity; // from the box's clock to the audio clock
  on = localStorage.getItem("sound") !== "off";

  constructor() {
    // A browser plays nothing until the page has been touched.
    for (const type of ["pointerdown", "pointerup", "keydown"])
      addEventListener(type, () => this.#start(), true);
  }

  toggle() {
    this.on = !this.on;
    localStorage.setItem("sound", this.on ? "on" : "off");
    this.silence();
  }

  /** Each change is the box's time in milliseconds, and the hertz from then on. 0 is silence. */
  play(changes) {
    if (!this.on || this.#audio?.state !== "running") return;
    for (const [time, hertz] of changes) {
      const ahead = time / 1000 + this.#offset - this.#audio.currentTime;
      if (ahead < 0 || ahead > 1) this.#offset = this.#audio.currentTime + DELAY - time / 1000;
      const at = time / 1000 + this.#offset;
      if (hertz) this.#oscillator.frequency.setValueAtTime(hertz, at);
      this.#gain.setTargetAtTime(hertz ? VOLUME : 0, at, 0.002);
    }
  }

  silence() {
    this.#gain?.cancelScheduledValues(0).setValueAtTime(0, this.#audio.currentTime);
  }

  #start() {
    if (!this.#audio) {
      this.#audio = new AudioContext();
      this.#oscillator = new OscillatorNode(this.#audio, { type: "square" });
      const soften = new BiquadFilterNode(this.#audio, { frequency: 3200 });
      const volume = new GainNode(this.#audio, { gain: 0 });
      this.#gain = volume.gain;
      this.#oscillator.connect(soften).connect(volume).connect(this.#audio.destination);
      this.#oscillator.start();
    }
    this.#audio.resume();
  }
}
