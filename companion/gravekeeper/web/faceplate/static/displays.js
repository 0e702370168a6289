// The two displays. A frame is one bit a pixel, row by row, in base64.

import { known } from "./dom.js";

/** @param {string} frame @param {number} width @param {(x: number, y: number, lit: number) => void} draw */
function eachPixel(frame, width, draw) {
  const bytes = atob(frame);
  for (let at = 0; at < bytes.length * 8; at++) {
    draw(at % width, Math.floor(at / width), (bytes.charCodeAt(at >> 3) >> (7 - (at & 7))) & 1);
  }
}

/** @param {HTMLCanvasElement} canvas */
function cleared(canvas) {
  const pen = known(canvas.getContext("2d"));
  pen.clearRect(0, 0, canvas.width, canvas.height);
  return pen;
}

/** @param {HTMLCanvasElement} canvas @param {string} frame */
export function drawOled(canvas, frame) {
  const pen = cleared(canvas);
  const pitch = canvas.width / 128;
  // Shrunk to a few screen pixels each, dots with gaps between them would shimmer.
  const side = canvas.clientWidth * devicePixelRatio < 768 ? pitch : pitch - 1;
  pen.fillStyle = "#d3f1ff";
  eachPixel(frame, 128, (x, y, lit) => lit && pen.fillRect(x * pitch, y * pitch, side, side));
}

/**
 * The chip's lowest contrast is dim, not dark.
 * @param {HTMLCanvasElement} canvas
 * @param {number} brightness
 */
export function setBrightness(canvas, brightness) {
  canvas.style.opacity = String(brightness && 0.35 + 0.65 * Math.sqrt(brightness));
}

/** @param {HTMLCanvasElement} canvas @param {string} frame */
export function drawMatrix(canvas, frame) {
  const pen = cleared(canvas);
  const pitch = canvas.width / 32;
  /** @param {number} x @param {number} y @param {number} radius @param {string} colour */
  const dot = (x, y, radius, colour) => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc((x + 0.5) * pitch, (y + 0.5) * pitch, radius * pitch, 0, 2 * Math.PI);
    pen.fill();
  };
  eachPixel(frame, 32, (x, y, lit) => {
    dot(x, y, 0.39, lit ? "#ff4326" : "#ffffff12");
    if (lit) dot(x, y, 0.2, "#ffa58a");
  });
}
