// Renders the board. Cells and route are cached on an offscreen canvas, so a frame's cost is independent of grid size.

/** @import { Cell } from "./api.js" */
/** @import { Area } from "./terrain.js" */
import { clamp, getView, getVisibleRange } from "./camera.js";
import { canvas } from "./dom.js";
import { getWidth, isOnGrid } from "./grid.js";
import { createContext, drawDisc, getColor, getContext } from "./canvas.js";
import { drawBox, drawCoins, getCenterCell } from "./pieces.js";
import { getLevel, getPositions, getPuzzle, getRoute, state, watch } from "./state.js";
import { MIN_DETAILED_CELL_SIZE, drawTerrain } from "./terrain.js";

/** The minimum diameter of a highlight ring, so that it is visible at any zoom. */
const MIN_RING_PIXELS = 14;

const context = getContext(canvas);
const background = createContext(0, 0);
let isBackgroundStale = true;
let frameId = 0;

function invalidatePieces() {
  frameId ||= requestAnimationFrame(drawFrame);
}

function invalidateAll() {
  isBackgroundStale = true;
  invalidatePieces();
}

function drawFrame() {
  frameId = 0;
  if (state.canvasSize.width === 0) return;
  if (isBackgroundStale) drawBackground();
  isBackgroundStale = false;
  clearCanvas(context);
  context.drawImage(background.canvas, 0, 0);
  scaleToCellUnits(context);
  const { row, column } = state.solveResult.problem?.location ?? {};
  if (row !== undefined) {
    drawRing({ row, column: column ?? 0 }, "error", column === undefined ? getWidth(getLevel().rows) : 1);
  }
  if (state.cursor && state.mode === "draw") drawRing(state.cursor, "route");
  drawPieces();
}

/** @param {CanvasRenderingContext2D} context */
function clearCanvas(context) {
  const [width, height] = [state.canvasSize.width, state.canvasSize.height].map((size) =>
    Math.ceil(size * devicePixelRatio),
  );
  if (context.canvas.width === width && context.canvas.height === height) context.reset();
  else Object.assign(context.canvas, { width, height });
}

/** @param {CanvasRenderingContext2D} context */
function scaleToCellUnits(context) {
  const { cellSize, left, top } = getView();
  context.scale(devicePixelRatio, devicePixelRatio);
  context.transform(cellSize, 0, 0, cellSize, left, top);
}

function drawBackground() {
  clearCanvas(background);
  if (getWidth(getLevel().rows) === 0) return;
  scaleToCellUnits(background);
  const area = { ...getVisibleRange(), cellSize: getView().cellSize };
  drawTerrain(background, getPuzzle(), getLevel().rows, area, state.reachability.isUnreachable);

  const positions = getRoute()?.positions ?? [];
  if (getPuzzle().pieces.kind === "box") return drawPath(positions.map(getCenterCell), area, "route");
  const getCoinPath = (/** @type {number} */ coin) => positions.map((coins) => coins[coin]);
  drawPath(getCoinPath(0), area, "route", -0.08);
  drawPath(getCoinPath(1), area, "route-other", 0.08, true);
}

/**
 * @param {Cell[]} cells
 * @param {Area} area
 * @param {string} colorName
 * @param {number} offset In cells. Separates two paths through the same cells.
 * @param {boolean} isDotted
 */
function drawPath(cells, { first, last, cellSize }, colorName, offset = 0, isDotted = false) {
  const MAX_MOVE_CELLS = 2;
  const isNearView = (/** @type {Cell} */ { row, column }) =>
    Math.max(first.row - row, row - last.row, first.column - column, column - last.column) <= MAX_MOVE_CELLS;
  const [strokeStyle, lineWidth] = [getColor(colorName), Math.max(0.075, 2 / cellSize)];
  const line = new Path2D();
  for (const [step, cell] of cells.entries()) {
    if (!isNearView(cell)) continue;
    const [x, y] = [cell.column + 0.5 + offset, cell.row + 0.47 + offset];
    if (step > 0 && isNearView(cells[step - 1])) line.lineTo(x, y);
    else line.moveTo(x, y);
    if (cellSize >= MIN_DETAILED_CELL_SIZE && step > 0) drawDisc(background, x, y, 0.1, strokeStyle);
  }
  Object.assign(background, { strokeStyle, lineWidth, lineJoin: "round", lineCap: "round" });
  background.setLineDash(isDotted ? [lineWidth, 2 * lineWidth] : []);
  background.stroke(line);
}

function drawPieces() {
  const { rows } = getLevel();
  const { kind } = getPuzzle().pieces;
  const positions = getPositions();
  const end = positions.length - 1;
  const step = Math.min(Math.floor(state.time), end);
  const [from, to] = [positions[step], positions[Math.min(step + 1, end)]];
  if (from.length === 0) return;
  const fallProgress = kind === "coins" || getRoute()?.outcome === "fell" ? clamp(state.time - end, 0, 1) : 0;
  const motion = { from, to, progress: step < end ? state.time - step : 0, fallProgress };

  if (getView().cellSize < MIN_DETAILED_CELL_SIZE) {
    for (const cell of kind === "box" ? [getCenterCell(from)] : from) drawRing(cell, "piece");
  }
  if (kind === "coins") return drawCoins(context, motion, (cell) => isOnGrid(rows, cell));
  // A box can fall outside the margin, so translate it back into view.
  const { row, column } = getCenterCell(to);
  context.translate(
    fallProgress * (clamp(column, -1, getWidth(rows)) - column),
    fallProgress * (clamp(row, -1, rows.length) - row),
  );
  drawBox(context, motion);
}

/**
 * @param {Cell} cell
 * @param {string} colorName
 * @param {number} length The ring's width in cells.
 */
function drawRing({ row, column }, colorName, length = 1) {
  const pixel = 1 / getView().cellSize;
  const padding = Math.max(0, MIN_RING_PIXELS * pixel - 1) / 2;
  context.beginPath();
  context.roundRect(column - padding, row - padding, length + 2 * padding, 1 + 2 * padding, 4 * pixel);
  Object.assign(context, { strokeStyle: "#fff", lineWidth: 5 * pixel });
  context.stroke();
  Object.assign(context, { strokeStyle: getColor(colorName), lineWidth: 3 * pixel });
  context.stroke();
}

watch(() => [getLevel().rows, getRoute(), state.reachability, state.camera, state.canvasSize], invalidateAll);
watch(() => [state.time, state.cursor, state.solveResult, state.mode], invalidatePieces);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", invalidateAll);
