// The board: its ground, its pieces, and the squares that can be tapped.

import { figure } from "./art.js";
import { fill, svg } from "./dom.js";

const SIDE = 100;
const MARGIN = 62;
const BARE = ["floor", "doorway"]; // where a square's name hides nothing
const PLAIN_GROUND = { wall: "#55585f", doorway: "#d9d2bd" };

const letterOf = (column) => String.fromCharCode(65 + column);
const placeOf = (square) => [square.charCodeAt(0) - 65, Number(square.slice(1)) - 1];
const cornerOf = (square) => placeOf(square).map((index) => index * SIDE);

export function areBeside(one, other) {
  const [[x, y], [otherX, otherY]] = [placeOf(one), placeOf(other)];
  return Math.abs(x - otherX) + Math.abs(y - otherY) === 1;
}

function tile(square, inset, attributes) {
  const [x, y] = cornerOf(square);
  const side = SIDE - 2 * inset;
  return svg("rect", { x: x + inset, y: y + inset, width: side, height: side, rx: 12, ...attributes });
}

const letter = (text, colour) => svg("text", { class: "letter", x: 50, y: 52, fill: colour }, text);

function plainGround(kind, mark) {
  const ground = svg("rect", { width: SIDE, height: SIDE, fill: PLAIN_GROUND[kind] ?? "#ece7d6" });
  return [ground, !".+#".includes(mark) && letter(mark, "#8a8470")];
}

function plainPiece(text, livery) {
  const disc = svg("circle", {
    cx: 50,
    cy: 50,
    r: 38,
    fill: livery?.value ?? "#fff",
    stroke: "#1d1b22",
    "stroke-width": 4,
  });
  const mark = livery && figure({ layers: [], badge: [50, 50, 44] }, livery);
  return [disc, mark || letter(text, "#1d1b22")];
}

export class Board {
  #frame;
  #scenery;
  #squares = new Map();
  #pieces = null;
  #layers = {};
  onTap = () => {};

  constructor(frame) {
    this.#frame = frame;
    const tap = (event) => {
      const square = event.target.closest("[data-square]")?.dataset.square;
      if (square) this.onTap(square);
    };
    frame.addEventListener("click", tap);
    frame.addEventListener("keydown", (event) => {
      if (!["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      tap(event);
    });
  }

  show(scenery, view) {
    this.#frame.hidden = view.depth !== "board";
    if (this.#frame.hidden) return;
    if (scenery !== this.#scenery) this.#lay(scenery);
    const pieces = view.pieces.map((piece) => ({
      ...piece,
      key: `${piece.kind} ${piece.seat} ${piece.square}`,
    }));
    if (JSON.stringify(pieces) !== JSON.stringify(this.#pieces)) this.#place(pieces, view.players);
    this.#describe(view.players);
  }

  /** `lit` and `ready` map squares to what a tap there does. Ready ones are pieces that can be picked up. */
  mark({ lit = new Map(), ready = new Map(), chosen = [] }) {
    if (this.#frame.hidden || !this.#scenery) return;
    for (const [square, { element }] of this.#squares) {
      const label = lit.get(square) ?? ready.get(square);
      element.classList.toggle("lit", lit.has(square));
      element.classList.toggle("ready", ready.has(square));
      element.classList.toggle("chosen", chosen.includes(square));
      for (const [name, value] of Object.entries({ role: "button", tabindex: 0, "aria-label": label })) {
        if (label) element.setAttribute(name, value);
        else element.removeAttribute(name);
      }
    }
    const isBare = (square) =>
      BARE.includes(this.#squares.get(square).kind) && this.#pieces.every((piece) => piece.square !== square);
    fill(
      this.#layers.glow,
      [...lit.keys()].map((square) => tile(square, 4)),
    );
    fill(
      this.#layers.names,
      [...lit.keys()].filter(isBare).map((square) => this.#name(square)),
    );
    this.#frame.classList.toggle("choosing", lit.size > 0);
    if (lit.size) this.#bringIntoSight([...lit.keys()]);
  }

  #name(square) {
    const [x, y] = cornerOf(square);
    return svg("text", { x: x + 50, y: y + 52 }, square);
  }

  #bringIntoSight(squares) {
    const frame = this.#frame.getBoundingClientRect();
    const boxes = squares.map((square) => this.#squares.get(square).element.getBoundingClientRect());
    // Scattered squares may have nothing at their middle, so the one nearest to it is centred.
    const middle = (axis) => boxes.reduce((sum, box) => sum + box[axis], 0) / boxes.length;
    const [x, y] = [middle("x"), middle("y")];
    const [box] = boxes.sort((a, b) => Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y));
    this.#frame.scrollBy(
      box.x - frame.x - (frame.width - box.width) / 2,
      box.y - frame.y - (frame.height - box.height) / 2,
    );
    this.#frame.scrollIntoView({ block: "nearest" });
  }

  #lay(scenery) {
    [this.#scenery, this.#pieces] = [scenery, null];
    const { name, rows, kinds, ground } = scenery.board;
    const [width, height] = [rows[0].length * SIDE, rows.length * SIDE];
    const art = Object.entries(kinds).map(([mark, kind]) =>
      svg("g", { id: `ground-${kind}` }, ground[kind] ? figure(ground[kind]) : plainGround(kind, mark)),
    );
    this.#squares.clear();
    const tiles = rows.flatMap((marks, row) =>
      [...marks].map((mark, column) => {
        const square = `${letterOf(column)}${row + 1}`;
        const element = tile(square, 4, { class: "square", "data-square": square });
        this.#squares.set(square, { element, kind: kinds[mark] });
        return svg("use", { href: `#ground-${kinds[mark]}`, x: column * SIDE, y: row * SIDE });
      }),
    );
    const lines = [
      ...rows.map((_, row) => `M0 ${row * SIDE}H${width}`),
      ...[...rows[0]].map((_, column) => `M${column * SIDE} 0V${height}`),
    ];
    const silent = { "aria-hidden": "true" };
    this.#layers = {
      changed: svg("g"),
      glow: svg("g", { class: "glow" }),
      pieces: svg("g", silent),
      names: svg("g", { class: "names", ...silent }),
    };
    const whole = { x: -MARGIN, y: -MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
    const viewBox = [whole.x - 3, whole.y - 3, whole.width + 6, whole.height + 6].join(" ");
    const drawing = svg(
      "svg",
      { viewBox, role: "group", "aria-label": `Board: ${name}` },
      svg("defs", {}, art),
      svg("rect", { class: "frame", rx: 30, ...whole }),
      svg("g", { class: "coordinates", ...silent }, this.#coordinates(rows, width, height)),
      svg("g", silent, tiles),
      svg("path", { class: "lines", d: lines.join("") }),
      this.#layers.changed,
      this.#layers.glow,
      this.#layers.pieces,
      [...this.#squares.values()].map(({ element }) => element),
      this.#layers.names,
    );
    this.#frame.style.setProperty("--columns", rows[0].length);
    fill(this.#frame, drawing);
  }

  #coordinates(rows, width, height) {
    const edges = (length) => [-MARGIN / 2, length + MARGIN / 2];
    return [
      [...rows[0]].map((_, column) =>
        edges(height).map((y) => svg("text", { x: (column + 0.5) * SIDE, y }, letterOf(column))),
      ),
      rows.map((_, row) => edges(width).map((x) => svg("text", { x, y: (row + 0.5) * SIDE }, row + 1))),
    ];
  }

  #place(pieces, players) {
    const before = this.#pieces ?? pieces;
    const missingFrom = (others) => (piece) => !others.some(({ key }) => key === piece.key);
    const [came, went] = [pieces.filter(missingFrom(before)), before.filter(missingFrom(pieces))];
    this.#pieces = pieces;
    fill(
      this.#layers.changed,
      [...came, ...went].map(({ square }) => tile(square, 5, { class: "changed" })),
    );
    const elements = pieces.map((piece) => this.#drawn(piece, players));
    fill(this.#layers.pieces, elements);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const piece of came) {
      const from = went.find(({ kind, seat }) => kind === piece.kind && seat === piece.seat);
      const [[x, y], [fromX, fromY]] = [cornerOf(piece.square), cornerOf((from ?? piece).square)];
      const start = from ? { translate: `${fromX - x}px ${fromY - y}px` } : { opacity: 0 };
      elements[pieces.indexOf(piece)].animate([{ ...start, offset: 0 }], {
        duration: 260,
        easing: "ease-out",
      });
    }
  }

  #drawn({ kind, square, seat, down }, players) {
    const { board, liveries } = this.#scenery;
    const livery = seat === null ? null : liveries[players[seat].colour];
    const art = board.pieces[kind]
      ? figure(board.pieces[kind], livery)
      : plainPiece(board.letters[kind], livery);
    const transform = `translate(${cornerOf(square)})${down ? " rotate(90 50 50)" : ""}`;
    return svg("g", { "data-piece": kind, "data-at": square }, svg("g", { transform }, art));
  }

  /** Each square says what is on it, to a pointer that rests there and to a screen reader. */
  #describe(players) {
    for (const [square, { element, kind }] of this.#squares) {
      const pile = this.#pieces.filter((piece) => piece.square === square);
      const things = pile.map(
        ({ kind, seat, down }) => `${players[seat]?.name ?? kind}${down ? " (down)" : ""}`,
      );
      fill(element, svg("title", {}, `${square}: ${[...things.reverse(), kind].join(" on ")}`));
    }
  }
}
