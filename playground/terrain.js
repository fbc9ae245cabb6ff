// Draws the cells that are in view.

/** @import { Cell } from "./api.js" */
/** @import { Appearance, Puzzle } from "./puzzles.js" */
/** @typedef {{first: Cell, last: Cell, cellSize: number}} Area */
/** @typedef {(x: number, y: number) => number} OpacityFunction Coordinates are relative to `Area.first`. */
import { findCells } from "./grid.js";
import { createContext, drawCoin, drawDisc, drawLabel, getColor } from "./canvas.js";

/** In pixels. Smaller cells are too small for detail, and too many to draw individually. */
export const MIN_DETAILED_CELL_SIZE = 12;
/** The radius of a goal in the overview, in pixels. */
const MARKER_RADIUS = 6;
const MAX_MARKERS = 500;
const SWATCH_PIXELS = 48;
const FADED_OPACITY = 0.4;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Puzzle} puzzle
 * @param {string[]} rows
 * @param {Area} area
 * @param {(row: number, column: number) => boolean} [isFaded]
 */
export function drawTerrain(context, puzzle, rows, area, isFaded) {
  const { first, last, cellSize } = area;
  const visibleRows = rows.slice(first.row, last.row + 1).map((row) => row.slice(first.column, last.column + 1));
  /** @type {OpacityFunction} */
  const getOpacity = (x, y) => (isFaded?.(first.row + y, first.column + x) ? FADED_OPACITY : 1);
  context.save();
  context.translate(first.column, first.row);
  if (cellSize >= MIN_DETAILED_CELL_SIZE) drawTiles(context, puzzle, visibleRows, cellSize, getOpacity);
  else drawOverview(context, puzzle, visibleRows, area, getOpacity);
  context.restore();
}

/**
 * @param {Appearance} appearance
 * @returns {HTMLCanvasElement}
 */
export function createSwatch(appearance) {
  const context = createTile(appearance, SWATCH_PIXELS);
  if (appearance === "coin") drawCoin(context, 0.5, 0.46, 0);
  return context.canvas;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Puzzle} puzzle
 * @param {string[]} rows
 * @param {number} cellSize
 * @param {OpacityFunction} getOpacity
 */
function drawTiles(context, { brushes }, rows, cellSize, getOpacity) {
  // Cells are rarely pixel-aligned, so supersample by 2 to keep them sharp.
  const pixels = 2 * Math.ceil(cellSize * devicePixelRatio);
  const tiles = new Map(brushes.map(({ cell, appearance }) => [cell, createTile(appearance, pixels).canvas]));
  for (const [y, row] of rows.entries()) {
    for (let x = 0; x < row.length; x++) {
      const image = tiles.get(row[x]);
      context.globalAlpha = getOpacity(x, y);
      if (image) context.drawImage(image, x, y, 1, 1);
      else drawLabel(context, row[x], x + 0.5, y + 0.5, 0.6, "#fff");
    }
  }
}

/**
 * @param {Appearance} appearance
 * @param {number} pixels
 * @returns {CanvasRenderingContext2D} The context of an offscreen canvas that contains one cell.
 */
function createTile(appearance, pixels) {
  const context = createContext(pixels, pixels);
  context.scale(pixels, pixels);
  const drawSlab = (/** @type {string} */ name, /** @type {number} */ height) => {
    context.fillStyle = getColor(name);
    context.beginPath();
    context.roundRect(0.03, 0.03, 0.94, height, 0.1);
    context.fill();
  };
  if (appearance === "hole") {
    drawSlab("hole", 0.94);
  } else if (appearance === "wall") {
    drawSlab("wall-edge", 0.94);
    drawSlab("wall", 0.76);
    context.fillStyle = getColor("wall-edge");
    context.fillRect(0.03, 0.39, 0.94, 0.04);
    context.fillRect(0.48, 0.03, 0.04, 0.38);
    context.fillRect(0.24, 0.41, 0.04, 0.38);
    context.fillRect(0.72, 0.41, 0.04, 0.38);
  } else {
    drawSlab("ground-edge", 0.94);
    drawSlab("ground", 0.88);
  }
  if (appearance === "goal") drawGoal(context, 0.5, 0.47, 0.34);
  // Mark the start cells, which are visible once the pieces move.
  if (appearance === "start") drawLabel(context, "S", 0.5, 0.49, 0.5, getColor("mark"));
  if (appearance === "coin") drawDisc(context, 0.5, 0.47, 0.3, getColor("ground-edge"));
  return context;
}

/**
 * Draws the blocked cells and the open cells as one image each, with a pixel per cell.
 * @param {CanvasRenderingContext2D} context
 * @param {Puzzle} puzzle
 * @param {string[]} rows
 * @param {Area} area
 * @param {OpacityFunction} getOpacity
 */
function drawOverview(context, { blocked, brushes, goal }, rows, { first, last, cellSize }, getOpacity) {
  // Downsample to at most one cell per device pixel.
  const stride = Math.max(1, Math.floor(1 / (cellSize * devicePixelRatio)));
  const columns = last.column - first.column + 1;
  const [width, height] = [Math.ceil(columns / stride), Math.ceil(rows.length / stride)];
  const [blockedMask, openMask] = [new ImageData(width, height), new ImageData(width, height)];
  for (let y = 0; y < height; y++) {
    const row = rows[y * stride];
    for (let x = 0; x * stride < row.length; x++) {
      const { data } = row[x * stride] === blocked ? blockedMask : openMask;
      data[4 * (y * width + x) + 3] = 255 * getOpacity(x * stride, y * stride);
    }
  }
  const drawMask = (/** @type {ImageData} */ mask, /** @type {string} */ colorName) => {
    const layer = createContext(width, height);
    layer.putImageData(mask, 0, 0);
    Object.assign(layer, { globalCompositeOperation: "source-in", fillStyle: getColor(colorName) });
    layer.fillRect(0, 0, width, height);
    context.drawImage(layer.canvas, 0, 0, columns, rows.length);
  };
  context.imageSmoothingEnabled = cellSize < 3;
  drawMask(blockedMask, brushes.find(({ cell }) => cell === blocked)?.appearance ?? "hole");
  drawMask(openMask, "ground");

  for (const { row, column } of goal ? findCells(rows, goal, MAX_MARKERS) : []) {
    drawGoal(context, column + 0.5, row + 0.5, MARKER_RADIUS / cellSize);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
function drawGoal(context, x, y, radius) {
  const green = getColor("goal");
  drawDisc(context, x, y, radius, green);
  drawDisc(context, x, y, radius * 0.68, "#fff");
  drawDisc(context, x, y, radius * 0.36, green);
}
