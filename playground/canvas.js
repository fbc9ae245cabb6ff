// Canvas primitives. Callers scale the context so that a cell is a unit square.

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {CanvasRenderingContext2D}
 */
export function getContext(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * @param {number} width
 * @param {number} height
 * @returns {CanvasRenderingContext2D} The context of a new offscreen canvas, in pixel units.
 */
export function createContext(width, height) {
  return getContext(Object.assign(document.createElement("canvas"), { width, height }));
}

/**
 * Reads the CSS custom property `name`, so that the canvas follows the color scheme.
 * @param {string} name
 * @returns {string}
 */
export function getColor(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} x
 * @param {number} y
 * @param {number} coin The coin's index: 0 is gold and 1 is silver.
 */
export function drawCoin(context, x, y, coin) {
  const [face, rim] = coin ? ["#e3e7ef", "#6d7688"] : ["#ffcb47", "#a56d00"];
  drawDisc(context, x, y + 0.06, 0.37, rim);
  drawDisc(context, x, y, 0.37, rim);
  drawDisc(context, x, y, 0.33, face);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string} fill
 */
export function drawDisc(context, x, y, radius, fill) {
  context.fillStyle = fill;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number} height
 * @param {string} fill
 */
export function drawLabel(context, text, x, y, height, fill) {
  // Browsers render font sizes under 1px badly, so draw at 100px and scale down.
  context.save();
  context.translate(x, y);
  context.scale(height / 100, height / 100);
  Object.assign(context, { font: "700 100px Inter, system-ui, sans-serif", fillStyle: fill });
  Object.assign(context, { textAlign: "center", textBaseline: "middle" });
  context.fillText(text, 0, 4);
  context.restore();
}
