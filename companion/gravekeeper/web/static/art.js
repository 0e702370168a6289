// The games' art, as SVG.

import { svg } from "./dom.js";

/**
 * A seat's colour, with the shape that tells it apart where colour cannot.
 * @param {Livery} livery
 */
export function emblem(livery) {
  return svg(
    "svg",
    { class: "emblem", viewBox: "0 0 100 100", "aria-hidden": "true" },
    svg("circle", { cx: 50, cy: 50, r: 47, fill: livery.value, stroke: "#ffffff70", "stroke-width": 4 }),
    badge(livery, [50, 50, 54]),
  );
}

/** @param {Livery} livery @param {number[]} place */
function badge(livery, [x, y, size]) {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 100})`;
  return svg("path", { d: livery.emblem, fill: livery.ink, transform });
}

/**
 * A figure of 100 by 100 units, in a seat's livery if it is a pawn.
 * @param {Figure} art
 * @param {Livery | null} [livery]
 */
export function figure({ layers, badge: place }, livery) {
  const paths = layers.map(({ path, fill, stroke, width }) =>
    svg("path", {
      d: path,
      fill: (fill === "tint" ? livery?.value : fill) ?? "none",
      stroke,
      "stroke-width": width,
    }),
  );
  return svg(
    "g",
    { "stroke-linejoin": "round", "stroke-linecap": "round" },
    paths,
    livery && place && badge(livery, place),
  );
}

/**
 * One of the OLED's pictures: rows of # and .
 * @param {Picture} picture
 */
export function bitmap(picture) {
  const rows = picture.trim().split(/\s+/);
  const dots = rows.flatMap((row, y) => [...row].map((dot, x) => (dot === "#" ? `M${x} ${y}h1v1h-1z` : "")));
  const viewBox = `0 0 ${rows[0].length} ${rows.length}`;
  return svg("svg", { class: "bitmap", viewBox, "aria-hidden": "true" }, svg("path", { d: dots.join("") }));
}
