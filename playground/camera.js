// The viewport: zoom, pan, and conversion between cells and pixels.

/** @import { Cell } from "./api.js" */
/**
 * @typedef {{x: number, y: number}} Point In CSS pixels from the canvas's top left.
 * @typedef {{cellSize: number, left: number, top: number}} View The grid's scale, and where its top left corner is.
 */
import { canvas, onClick, setEnabled } from "./dom.js";
import { getWidth } from "./grid.js";
import { FIT_CAMERA, getLevel, state, update, watch } from "./state.js";

const MAX_CELL_SIZE = 76;
/** Leaves space for a fallen piece and for a highlight ring. */
const MARGIN = { cells: 1, pixels: 8 };
const ZOOM_STEP = 2;

/**
 * @param {number} value
 * @param {number} min
 * @param {number} max
 * @returns {number}
 */
export function clamp(value, min, max) {
  return Math.min(Math.max(value, min), max);
}

/** @returns {View} */
export function getView() {
  const { camera, canvasSize } = state;
  const { rows } = getLevel();
  const cellSize = clampCellSize(camera.cellSize);
  // The pan range shrinks to 0 at the fit size, so zooming out centers the grid.
  const getOffset = (/** @type {number} */ pixels, /** @type {number} */ cells, /** @type {number} */ center) => {
    const maxPan = (cells / 2 + MARGIN.cells) * (1 - getFitCellSize() / cellSize);
    return pixels / 2 - cellSize * clamp(center, cells / 2 - maxPan, cells / 2 + maxPan);
  };
  const left = getOffset(canvasSize.width, getWidth(rows), camera.x);
  return { cellSize, left, top: getOffset(canvasSize.height, rows.length, camera.y) };
}

/** @returns {boolean} */
export function isZoomed() {
  return state.camera.cellSize > getFitCellSize();
}

/**
 * @param {Point} point
 * @returns {Cell} It may be off the grid.
 */
export function getCellAt({ x, y }) {
  const { cellSize, left, top } = getView();
  return { row: Math.floor((y - top) / cellSize), column: Math.floor((x - left) / cellSize) };
}

/** @returns {{first: Cell, last: Cell}} The corners of the part of the grid that is in view. */
export function getVisibleRange() {
  const { rows } = getLevel();
  const clampToGrid = (/** @type {Cell} */ { row, column }) => ({
    row: clamp(row, 0, rows.length - 1),
    column: clamp(column, 0, getWidth(rows) - 1),
  });
  const { width, height } = state.canvasSize;
  return { first: clampToGrid(getCellAt({ x: 0, y: 0 })), last: clampToGrid(getCellAt({ x: width, y: height })) };
}

/**
 * Pans the grid point under `from` to `to`, and zooms by `factor` about it.
 * @param {Point} from
 * @param {Point} to
 * @param {number} factor
 */
export function moveCamera(from, to, factor = 1) {
  const before = getView();
  const cellSize = clampCellSize(before.cellSize * factor);
  const x = (from.x - before.left) / before.cellSize + (getCanvasCenter().x - to.x) / cellSize;
  const y = (from.y - before.top) / before.cellSize + (getCanvasCenter().y - to.y) / cellSize;
  update({ camera: cellSize > getFitCellSize() ? { cellSize, x, y } : FIT_CAMERA });
}

/**
 * Pans by the minimum distance that brings `cell` and its neighbors into view.
 * @param {Cell} cell
 */
export function panToCell(cell) {
  if (!isZoomed()) return;
  const { width, height } = state.canvasSize;
  const padding = Math.min(2.5 * getView().cellSize, width / 2, height / 2);
  const from = getCellCenter(cell);
  const to = { x: clamp(from.x, padding, width - padding), y: clamp(from.y, padding, height - padding) };
  if (to.x !== from.x || to.y !== from.y) moveCamera(from, to);
}

export const zoomIn = () => zoomBy(ZOOM_STEP);
export const zoomOut = () => zoomBy(1 / ZOOM_STEP);
export const zoomToFit = () => update({ camera: FIT_CAMERA });

/**
 * Zooms about the cursor, if there is one.
 * @param {number} factor
 */
function zoomBy(factor) {
  const anchor = state.cursor ? getCellCenter(state.cursor) : getCanvasCenter();
  moveCamera(anchor, anchor, factor);
}

/**
 * @param {Cell} cell
 * @returns {Point}
 */
function getCellCenter({ row, column }) {
  const { cellSize, left, top } = getView();
  return { x: left + (column + 0.5) * cellSize, y: top + (row + 0.5) * cellSize };
}

/** @returns {number} The cell size at which the whole grid is visible. */
function getFitCellSize() {
  const { rows } = getLevel();
  const fitAxis = (/** @type {number} */ pixels, /** @type {number} */ cells) =>
    Math.max(pixels - 2 * MARGIN.pixels, 1) / (cells + 2 * MARGIN.cells);
  const { width, height } = state.canvasSize;
  return Math.min(fitAxis(width, getWidth(rows)), fitAxis(height, rows.length), MAX_CELL_SIZE);
}

const clampCellSize = (/** @type {number} */ cellSize) => clamp(cellSize, getFitCellSize(), MAX_CELL_SIZE);
const getCanvasCenter = () => ({ x: state.canvasSize.width / 2, y: state.canvasSize.height / 2 });

const updateCanvasSize = () => update({ canvasSize: { width: canvas.clientWidth, height: canvas.clientHeight } });
new ResizeObserver(updateCanvasSize).observe(canvas);
onClick("zoom-in", zoomIn);
onClick("zoom-out", zoomOut);
onClick("fit", zoomToFit);

watch(
  () => [state.camera, state.canvasSize, state.workspace],
  () => {
    canvas.classList.toggle("zoomed", isZoomed());
    setEnabled("zoom-in", getView().cellSize < MAX_CELL_SIZE);
    for (const button of ["zoom-out", "fit"]) setEnabled(button, isZoomed());
  },
);
