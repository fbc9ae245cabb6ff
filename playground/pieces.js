// Draws the box or the coins, interpolated between two positions.

/** @import { Cell } from "./api.js" */
/**
 * @typedef {[x: number, y: number, z: number]} Point
 * @typedef {{from: Cell[], to: Cell[], progress: number, fallProgress: number}} Motion
 *   `progress` goes from 0 to 1 during the move, then `fallProgress` does during a fall.
 */
import { drawCoin, drawLabel } from "./canvas.js";

/** The screen offset per unit of height. It is small, so that a standing box occludes no other cell. */
const SHEAR = { x: 0.06, y: 0.1 };
/** The gap between the box and the edges of its cells, which leaves space for `SHEAR`. */
const INSET = 0.1;
/** The corners of each face, clockwise from outside; a corner's bits choose its x, y and z. */
const FACES = [
  [4, 5, 7, 6],
  [0, 2, 3, 1],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 4, 6, 2],
  [1, 3, 7, 5],
];

/**
 * @param {Cell[]} cells
 * @returns {Cell}
 */
export function getCenterCell(cells) {
  return cells[cells.length >> 1];
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Motion} motion
 */
export function drawBox(context, { from, to, progress, fallProgress }) {
  const corners = getRotatedCorners(from, to, progress);
  const { row, column } = getCenterCell(to);
  context.save();
  applyFallTransform(context, column + 0.5, row + 0.5, fallProgress);
  Object.assign(context, { lineJoin: "round", lineWidth: 0.035, strokeStyle: "#5c2a08" });
  for (const face of FACES.map((indices) => indices.map((index) => corners[index]))) {
    const [a, b, c] = face.map(projectPoint);
    if ((b.x - a.x) * (c.y - a.y) <= (b.y - a.y) * (c.x - a.x)) continue;
    const [, facingY, facingZ] = getNormal(face);
    context.fillStyle = `hsl(26 88% ${38 + 20 * facingZ + 6 * facingY}%)`;
    context.beginPath();
    for (const { x, y } of face.map(projectPoint)) context.lineTo(x, y);
    context.closePath();
    context.fill();
    context.stroke();
  }
  context.restore();
  if (fallProgress === 1) drawLabel(context, "×", column + 0.5, row + 0.4, 1.1, "#fff");
}

/**
 * Returns the corners of the box at `from`, rotated about the bottom edge that faces `to`.
 * @param {Cell[]} from
 * @param {Cell[]} to
 * @param {number} progress
 * @returns {Point[]}
 */
function getRotatedCorners(from, to, progress) {
  const last = from[from.length - 1];
  const extent = [
    [from[0].column, last.column + 1],
    [from[0].row, last.row + 1],
    [0, from.length === 1 ? 3 : 1],
  ];
  const displacement = [
    getCenterCell(to).column - getCenterCell(from).column,
    getCenterCell(to).row - getCenterCell(from).row,
  ];
  const axis = displacement[0] ? 0 : 1;
  const angle = (Math.sign(displacement[axis]) * progress * Math.PI) / 2;
  const pivot = extent[axis][displacement[axis] > 0 ? 1 : 0];
  const inset = (/** @type {number[]} */ [low, high]) => [low + INSET, high - INSET];
  return Array.from({ length: 8 }, (_, bits) => {
    /** @type {Point} */
    const point = [inset(extent[0])[bits & 1], inset(extent[1])[(bits >> 1) & 1], inset(extent[2])[bits >> 2]];
    const [along, up] = [point[axis] - pivot, point[2]];
    point[axis] = pivot + along * Math.cos(angle) + up * Math.sin(angle);
    point[2] = up * Math.cos(angle) - along * Math.sin(angle);
    return point;
  });
}

/**
 * @param {Point} point
 * @returns {{x: number, y: number}}
 */
function projectPoint([x, y, z]) {
  return { x: x + z * SHEAR.x, y: y - z * SHEAR.y };
}

/**
 * @param {Point[]} face
 * @returns {number[]}
 */
function getNormal([a, b, c]) {
  const [u, v] = [b, c].map((point) => point.map((value, axis) => value - a[axis]));
  const cross = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
  return cross.map((value) => value / Math.hypot(...cross));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Motion} motion
 * @param {(cell: Cell) => boolean} isOnGrid
 */
export function drawCoins(context, { from, to, progress, fallProgress }, isOnGrid) {
  const points = to.map((cell, coin) => ({
    x: from[coin].column + (cell.column - from[coin].column) * progress + 0.5,
    y: from[coin].row + (cell.row - from[coin].row) * progress + 0.46,
  }));
  // Offset coins in the same cell, so that both are visible.
  const [first, second] = points;
  const separation = second ? 0.13 * Math.max(0, 1 - Math.hypot(first.x - second.x, first.y - second.y)) : 0;
  for (const [coin, point] of points.entries()) {
    const [x, y] = [point.x, point.y].map((value) => value + (coin ? separation : -separation));
    context.save();
    if (!isOnGrid(to[coin])) applyFallTransform(context, x, y, fallProgress);
    drawCoin(context, x, y, coin);
    drawLabel(context, String(coin + 1), x, y, 0.42, "#1d2433");
    context.restore();
  }
}

/**
 * Scales, rotates and fades subsequent drawing about (`x`, `y`), to animate a fall.
 * @param {CanvasRenderingContext2D} context
 * @param {number} x
 * @param {number} y
 * @param {number} fallProgress
 */
function applyFallTransform(context, x, y, fallProgress) {
  const depth = fallProgress * fallProgress;
  context.translate(x, y);
  context.rotate(0.5 * depth);
  context.scale(1 - 0.45 * depth, 1 - 0.45 * depth);
  context.translate(-x, -y);
  context.globalAlpha = 1 - 0.5 * depth;
}
