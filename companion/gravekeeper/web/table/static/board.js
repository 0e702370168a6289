// The board: its ground, its pieces, and the squares that can be tapped.

import { figure } from "./art.js";
import { fill, known, svg } from "./dom.js";
import { msg, term } from "./words.js";

/** @import { Attributes } from "./dom.js" */
/** @typedef {Piece & {key: string}} Placed */
/** @typedef {{lit?: Map<Square, string>, ready?: Map<Square, string>, chosen?: Square[]}} Marks */

const SIDE = 100;
const MARGIN = 62;
const BARE = ["floor", "doorway"]; // where a square's name hides nothing
/** @type {Partial<Record<Key, string>>} */
const PLAIN_GROUND = { wall: "#55585f", doorway: "#d9d2bd" };
const SILENT = { "aria-hidden": "true" };

/** @param {number} column */
const letterOf = (column) => String.fromCharCode(65 + column);
/** @param {Square} square */
const placeOf = (square) => [square.charCodeAt(0) - 65, Number(square.slice(1)) - 1];
/** @param {Square} square */
const cornerOf = (square) => placeOf(square).map((index) => index * SIDE);

/** @param {Square} one @param {Square} other */
export function areBeside(one, other) {
  const [[x, y], [otherX, otherY]] = [placeOf(one), placeOf(other)];
  return Math.abs(x - otherX) + Math.abs(y - otherY) === 1;
}

/** @param {Square} square @param {number} inset @param {Attributes} [attributes] */
function tile(square, inset, attributes) {
  const [x, y] = cornerOf(square);
  const side = SIDE - 2 * inset;
  return svg("rect", { x: x + inset, y: y + inset, width: side, height: side, rx: 12, ...attributes });
}

/** @param {string} text @param {string} colour */
const letter = (text, colour) => svg("text", { class: "letter", x: 50, y: 52, fill: colour }, text);

/** @param {Key} kind @param {string} mark */
function plainGround(kind, mark) {
  const ground = svg("rect", { width: SIDE, height: SIDE, fill: PLAIN_GROUND[kind] ?? "#ece7d6" });
  return [ground, !".+#".includes(mark) && letter(mark, "#8a8470")];
}

/** @param {string} text @param {Livery | null} livery */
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

const newLayers = () => ({
  changed: svg("g"),
  glow: svg("g", { class: "glow" }),
  pieces: svg("g", SILENT),
  names: svg("g", { class: "names", ...SILENT }),
});

export class Board {
  #frame;
  /** @type {Scenery | undefined} */
  #scenery;
  /** @type {Map<Square, {element: SVGElement, kind: Key}>} */
  #squares = new Map();
  /** @type {Placed[] | null} */
  #pieces = null;
  #layers = newLayers();
  /** @type {(square: Square) => void} */
  onTap = () => {};

  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.#frame = frame;
    /** @param {Event} event */
    const tap = (event) => {
      const square = /** @type {Element} */ (event.target)
        .closest("[data-square]")
        ?.getAttribute("data-square");
      if (square) this.onTap(square);
    };
    frame.addEventListener("click", tap);
    frame.addEventListener("keydown", (event) => {
      if (!["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      tap(event);
    });
  }

  /** @param {Scenery} scenery @param {View} view */
  show(scenery, view) {
    this.#frame.hidden = view.depth !== "board";
    if (this.#frame.hidden) return;
    if (scenery !== this.#scenery) this.#lay(scenery);
    const pieces = view.pieces.map((piece) => ({
      ...piece,
      key: `${piece.kind} ${piece.seat} ${piece.square}`,
    }));
    if (JSON.stringify(pieces) !== JSON.stringify(this.#pieces)) this.#place(pieces, view.players);
    this.#describe(pieces, view.players, known(scenery.board).names);
  }

  /**
   * `lit` and `ready` map squares to what a tap there does. Ready ones are pieces that can be picked up.
   * @param {Marks} marks
   */
  mark({ lit = new Map(), ready = new Map(), chosen = [] }) {
    if (this.#frame.hidden || !this.#scenery) return;
    for (const [square, { element }] of this.#squares) {
      const label = lit.get(square) ?? ready.get(square);
      element.classList.toggle("lit", lit.has(square));
      element.classList.toggle("ready", ready.has(square));
      element.classList.toggle("chosen", chosen.includes(square));
      for (const [name, value] of Object.entries({ role: "button", tabindex: 0, "aria-label": label })) {
        if (label) element.setAttribute(name, String(value));
        else element.removeAttribute(name);
      }
    }
    /** @param {Square} square */
    const isBare = (square) =>
      BARE.includes(known(this.#squares.get(square)).kind) &&
      known(this.#pieces).every((piece) => piece.square !== square);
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

  /** @param {Square} square */
  #name(square) {
    const [x, y] = cornerOf(square);
    return svg("text", { x: x + 50, y: y + 52 }, square);
  }

  /** @param {Square[]} squares */
  #bringIntoSight(squares) {
    const frame = this.#frame.getBoundingClientRect();
    const boxes = squares.map((square) => known(this.#squares.get(square)).element.getBoundingClientRect());
    // Scattered squares may have nothing at their middle, so the one nearest to it is centred.
    /** @param {"x" | "y"} axis */
    const middle = (axis) => boxes.reduce((sum, box) => sum + box[axis], 0) / boxes.length;
    const [x, y] = [middle("x"), middle("y")];
    const [box] = boxes.sort((a, b) => Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y));
    this.#frame.scrollBy(
      box.x - frame.x - (frame.width - box.width) / 2,
      box.y - frame.y - (frame.height - box.height) / 2,
    );
    this.#frame.scrollIntoView({ block: "nearest" });
  }

  /** @param {Scenery} scenery */
  #lay(scenery) {
    [this.#scenery, this.#pieces] = [scenery, null];
    const { name, rows, kinds, ground } = known(scenery.board);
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
    this.#layers = newLayers();
    const whole = { x: -MARGIN, y: -MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
    const viewBox = [whole.x - 3, whole.y - 3, whole.width + 6, whole.height + 6].join(" ");
    const drawing = svg(
      "svg",
      { viewBox, role: "group", "aria-label": msg("Board: {name}", { name }) },
      svg("defs", {}, art),
      svg("rect", { class: "frame", rx: 30, ...whole }),
      svg("g", { class: "coordinates", ...SILENT }, this.#coordinates(rows, width, height)),
      svg("g", SILENT, tiles),
      svg("path", { class: "lines", d: lines.join("") }),
      this.#layers.changed,
      this.#layers.glow,
      this.#layers.pieces,
      [...this.#squares.values()].map(({ element }) => element),
      this.#layers.names,
    );
    this.#frame.style.setProperty("--columns", String(rows[0].length));
    fill(this.#frame, drawing);
  }

  /** @param {string[]} rows @param {number} width @param {number} height */
  #coordinates(rows, width, height) {
    /** @param {number} length */
    const edges = (length) => [-MARGIN / 2, length + MARGIN / 2];
    return [
      [...rows[0]].map((_, column) =>
        edges(height).map((y) => svg("text", { x: (column + 0.5) * SIDE, y }, letterOf(column))),
      ),
      rows.map((_, row) => edges(width).map((x) => svg("text", { x, y: (row + 0.5) * SIDE }, row + 1))),
    ];
  }

  /** @param {Placed[]} pieces @param {Player[]} players */
  #place(pieces, players) {
    const before = this.#pieces ?? pieces;
    /** @type {(others: Placed[]) => (piece: Placed) => boolean} */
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

  /** @param {Piece} piece @param {Player[]} players */
  #drawn({ kind, square, seat, down }, players) {
    const scenery = known(this.#scenery);
    const board = known(scenery.board);
    const livery = seat === null ? null : scenery.liveries[players[seat].colour];
    const art = board.pieces[kind]
      ? figure(board.pieces[kind], livery)
      : plainPiece(board.letters[kind], livery);
    const transform = `translate(${cornerOf(square)})${down ? " rotate(90 50 50)" : ""}`;
    return svg("g", { "data-piece": kind, "data-at": square }, svg("g", { transform }, art));
  }

  /**
   * Each square says what is on it, to a pointer that rests there and to a screen reader.
   * @param {Piece[]} pieces
   * @param {Player[]} players
   * @param {Record<Key, string>} names
   */
  #describe(pieces, players, names) {
    /** @param {Piece} piece */
    const called = ({ kind, seat, down }) => {
      const name = seat === null ? names[kind] : players[seat].name;
      return down ? msg("{name} (down)", { name }) : name;
    };
    for (const [square, { element, kind }] of this.#squares) {
      const pile = pieces.filter((piece) => piece.square === square).map(called);
      const contents = pile.reduce(
        (under, thing) => term("on a square", "{thing} on {under}", { thing, under }),
        names[kind],
      );
      fill(element, svg("title", {}, msg("{square}: {contents}", { square, contents })));
    }
  }
}
