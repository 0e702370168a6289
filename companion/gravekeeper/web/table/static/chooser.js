// From the box's offers to one line of play, by buttons and by taps on the board.
//
// It knows no rule. An offer or an answer has either the `line` to send or a further question, and a
// question whose answers are squares is asked on the board.

import { emblem } from "./art.js";
import { areBeside } from "./board.js";
import { die } from "./dice.js";
import { button, fill, html } from "./dom.js";
import { about } from "./requests.js";

const LONGEST_SHORT_LABEL = 3;

/** The second half of a double click would land on whatever has taken the button's place. */
const once = (act) => (event) => event.detail > 1 || act();
const row = (buttons, style = "") => buttons.length > 0 && html("div", { class: `row ${style}` }, buttons);
const squaresOf = (offer) => (offer.asking?.answers ?? []).filter((answer) => answer.square);
const takesOneTap = (offer) => squaresOf(offer).some((answer) => answer.line);

export class Chooser {
  #panel;
  #board;
  #scenery;
  #view;
  #you;
  #asked; // what the present questions are about
  #goOnWith = null;
  #busy = false;

  constructor(panel, board) {
    this.#panel = panel;
    this.#board = board;
    addEventListener(
      "keydown",
      (event) => event.key === "Escape" && this.#view?.offers.length && this.#rest(),
    );
  }

  show(scenery, view, you) {
    if (scenery !== this.#scenery) this.#asked = null; // the board has been laid again, with no marks
    [this.#scenery, this.#view, this.#you] = [scenery, view, you];
    // A phone that joins changes the view, but must not interrupt a choice.
    const asked = JSON.stringify([view.game, view.revision, view.unmoved, you.seat, you.host]);
    if (asked === this.#asked) return;
    this.#asked = asked;
    const offers = this.#offers;
    const onlySquares = offers.length > 0 && offers.every(takesOneTap);
    const next = offers.find((offer) => offer.verb === this.#goOnWith) ?? (onlySquares ? offers[0] : null);
    this.#goOnWith = null;
    if (next) this.take(next);
    else this.#rest();
  }

  clear() {
    this.#view = this.#asked = null;
    this.#present([]);
  }

  take(offer) {
    this.#follow(offer, offer, [], [], []);
  }

  get #offers() {
    return this.#view.offers.filter((offer) => offer.group === "play");
  }

  #present(content, marks = {}, onTap = () => {}) {
    const hadFocus = this.#panel.querySelector(":focus-visible");
    fill(this.#panel, content);
    if (hadFocus) (this.#panel.querySelector(".row button") ?? this.#panel.querySelector("button"))?.focus();
    this.#board.mark(marks);
    this.#board.onTap = onTap;
  }

  #prompt(text, cancel = "Cancel") {
    return html("p", { class: "prompt" }, text, cancel && button(cancel, () => this.#rest(), "quiet"));
  }

  async #send(body) {
    if (this.#busy) return null;
    this.#busy = true;
    try {
      return await about(this.#view, body);
    } finally {
      this.#busy = false;
    }
  }

  async #play(line, offer, order = []) {
    this.#goOnWith = offer.then;
    if (!(await this.#send({ type: "play", line, order }))) this.#goOnWith = null;
  }

  // Nothing chosen yet.

  #rest() {
    const view = this.#view;
    if (view.unmoved) return this.#present(this.#botMove());
    const ready = new Map();
    for (const offer of this.#offers.filter((offer) => !takesOneTap(offer))) {
      for (const { square } of squaresOf(offer)) ready.set(square, `${offer.label} from ${square}`);
    }
    for (const square of this.#movers()) ready.set(square, `Pick up the piece on ${square}`);
    const hint = this.#hint(ready.size > 0);
    this.#present(
      [
        hint && this.#prompt(hint, null),
        row(this.#offers.flatMap((offer) => this.#buttons(offer))),
        view.note && html("p", { class: "faint" }, view.note),
      ],
      { ready },
      (square) => this.#pickUp(square),
    );
  }

  #hint(piecesAreReady) {
    const { thinking, players, outcome, awaited } = this.#view;
    if (thinking !== null) return `${players[thinking].name} is thinking…`;
    if (piecesAreReady) return "Tap a marked piece, or choose:";
    if (this.#offers.length || outcome) return null;
    return `Waiting for ${awaited.map((seat) => players[seat].name).join(", ")}.`;
  }

  #buttons(offer) {
    const style = ["roll", "end"].includes(offer.verb) ? "main" : "";
    const take = once(() => this.take(offer));
    if (offer.verb !== "roll" || !this.#scenery.realDice)
      return [button(offer.label, take, style, { title: offer.meaning })];
    return [
      button(
        "Enter dice",
        once(() => this.#enterDice(offer, [])),
        style,
      ),
      button("Let the box roll", take),
    ];
  }

  #botMove() {
    const { log, revision } = this.#view;
    const move = log
      .filter((line) => line.revision === revision && line.kind === "move")
      .map((line) => line.text);
    const playing = this.#you.host || this.#you.seat !== null;
    return [
      html("h2", {}, "The bot's move"),
      html("p", {}, move.join(" ")),
      playing &&
        row([
          button(
            "Pieces are moved",
            once(() => this.#send({ type: "moved" })),
            "main",
          ),
        ]),
    ];
  }

  /** Where the piece stands that a one-tap move is made by: the player's pawn, or one that all its squares touch. */
  #movers() {
    const { pieces, turn } = this.#view;
    const offers = this.#offers.filter(takesOneTap);
    const pawn = pieces.find((piece) => piece.seat === turn);
    if (pawn) return offers.length ? [pawn.square] : [];
    const alone = pieces.filter((piece) =>
      pieces.every((other) => other === piece || other.kind !== piece.kind),
    );
    const touched = ({ square }) =>
      offers.some((offer) => squaresOf(offer).every((to) => areBeside(square, to.square)));
    return alone.filter((piece) => piece.seat === null && touched(piece)).map((piece) => piece.square);
  }

  #pickUp(square) {
    const meanings = this.#meanings(
      this.#offers.filter((offer) => !takesOneTap(offer)),
      square,
    );
    if (this.#movers().includes(square)) {
      const label = this.#offers
        .filter(takesOneTap)
        .map((offer) => offer.label)
        .join(" or ");
      meanings.push({ label, act: () => this.#lightAll(square) });
    }
    if (meanings.length) this.#oneOf(meanings, square);
  }

  #lightAll(from) {
    const offers = this.#offers.filter(takesOneTap);
    const lit = new Map();
    for (const { square } of offers.flatMap(squaresOf)) {
      lit.set(
        square,
        `${this.#meanings(offers, square)
          .map(({ label }) => label)
          .join(" or ")} ${square}`,
      );
    }
    const text =
      offers.length === 1
        ? offers[0].asking.text
        : `${offers.map(({ label }) => label).join(" or ")}: where?`;
    this.#present([this.#prompt(text)], { lit, chosen: [from] }, (square) =>
      lit.has(square)
        ? this.#oneOf(this.#meanings(offers, square), square)
        : this.#changeMind(square, [from]),
    );
  }

  #meanings(offers, square) {
    return offers.flatMap((offer) => {
      const place = offer.asking?.answers.findIndex((answer) => answer.square === square) ?? -1;
      const act = () => this.#follow(offer, offer.asking.answers[place], [place], [square], []);
      return place < 0 ? [] : [{ label: offer.label, act }];
    });
  }

  #oneOf(meanings, square) {
    if (meanings.length === 1) return meanings[0].act();
    const buttons = meanings.map(({ label, act }) => button(label, once(act)));
    this.#present([this.#prompt(`What happens on ${square}?`), row(buttons)], { chosen: [square] }, () =>
      this.#rest(),
    );
  }

  /** A tap outside the lit squares puts the piece down, and picks up whichever was tapped. */
  #changeMind(square, chosen) {
    if (!chosen.length) return;
    this.#rest();
    if (!chosen.includes(square)) this.#pickUp(square);
  }

  // Questions. `given` is the places of the answers so far, `chosen` their squares and `order` their seats.

  async #follow(offer, answer, given, chosen, order) {
    if (answer.line) return this.#play(answer.line, offer, order);
    const [asked, topic] = [this.#asked, offer.topic];
    const asking = answer.asking ?? (await this.#send({ type: "ask", topic, answers: given }));
    if (!asking || asked !== this.#asked) return;
    const pick = (picked, seats = order) => {
      const squares = picked.square ? [...chosen, picked.square] : chosen;
      this.#follow(offer, picked, [...given, asking.answers.indexOf(picked)], squares, seats);
    };
    if (asking.several) this.#askForGroup(asking, pick, []);
    else this.#ask(offer, asking, pick, chosen);
  }

  #ask(offer, { text, answers }, pick, chosen) {
    const onBoard = new Map(
      answers.filter((answer) => answer.square).map((answer) => [answer.square, answer]),
    );
    const lit = new Map([...onBoard.keys()].map((square) => [square, `${offer.label} ${square}`]));
    const others = answers.filter((answer) => !answer.square);
    const buttons = others.map((answer) =>
      button(
        [this.#emblem(answer.seats?.[0]), answer.label],
        once(() => pick(answer)),
        answer.now ? "now" : "",
        { "aria-current": answer.now && "true" },
      ),
    );
    const short = others.length > 6 && others.every(({ label }) => label.length <= LONGEST_SHORT_LABEL);
    const theOnlyWay = offer.group === "play" && this.#offers.length === 1 && !chosen.length;
    this.#present(
      [this.#prompt(text, theOnlyWay ? null : "Cancel"), row(buttons, short ? "short" : "")],
      { lit, chosen },
      (square) => (onBoard.has(square) ? pick(onBoard.get(square)) : this.#changeMind(square, chosen)),
    );
  }

  #askForGroup(asking, pick, group) {
    const seats = [...new Set(asking.answers.flatMap((answer) => answer.seats))];
    const toggle = (seat) =>
      this.#askForGroup(
        asking,
        pick,
        group.includes(seat) ? group.filter((other) => other !== seat) : [...group, seat],
      );
    const buttons = seats.map((seat) =>
      button([this.#emblem(seat), this.#view.players[seat].name], () => toggle(seat), "", {
        "aria-pressed": String(group.includes(seat)),
      }),
    );
    const answer = asking.answers.find(
      ({ seats }) => seats.length === group.length && seats.every((seat) => group.includes(seat)),
    );
    this.#present([
      this.#prompt(asking.text),
      row(buttons),
      row([
        button(
          "Next",
          once(() => pick(answer, group)),
          "main",
          { disabled: !answer },
        ),
      ]),
    ]);
  }

  #enterDice(offer, faces) {
    const { dice } = this.#view.stakes;
    const next = dice[faces.length];
    const shown = html(
      "p",
      { class: "faces" },
      dice.map(({ size }, place) => die({ size, face: faces[place] })),
    );
    const numbers = Array.from({ length: next?.size ?? 0 }, (_, below) =>
      button(below + 1, () => this.#enterDice(offer, [...faces, below + 1])),
    );
    const text = next
      ? `${this.#view.players[next.seat].name}'s d${next.size} shows…`
      : "Are these the dice?";
    this.#present([
      this.#prompt(text),
      shown,
      row(numbers, "short"),
      row([
        button("Back", () => this.#enterDice(offer, faces.slice(0, -1)), "quiet", {
          disabled: !faces.length,
        }),
        button(
          "Done",
          once(() => this.#play([offer.line, ...faces].join(" "), offer)),
          "main",
          { disabled: Boolean(next) },
        ),
      ]),
    ]);
  }

  #emblem(seat) {
    return seat !== undefined && emblem(this.#scenery.liveries[this.#view.players[seat].colour]);
  }
}
