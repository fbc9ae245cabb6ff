// A stroke paints cells, or drags a piece or a goal. It updates `state.draft`, and commits one undo step when it ends.

/** @import { Cell } from "./api.js" */
/** @import { Brush } from "./puzzles.js" */
/** @typedef {(to: Cell) => string[]} Stroke Extends the stroke to a cell, and returns the resulting rows. */
import { findCells, getLineCells, haveSameCells, isOnGrid, isSameCell, paintCells } from "./grid.js";
import { editLevel } from "./history.js";
import { getBrush, getLevel, getPositions, getPuzzle, state, update, watch } from "./state.js";
import { jumpTo } from "./timeline.js";

/** @type {Stroke | null} */
let stroke = null;
/**
 * A press on a draggable cell is a tap until the pointer leaves that cell.
 * @type {{at: Cell, action: () => void} | null}
 */
let tap = null;

/** @returns {boolean} */
export function isStroking() {
  return stroke !== null;
}

/** @param {Cell} at */
export function beginStroke(at) {
  const brush = getBrush();
  if (!brush) return;
  const applyBrush = () => {
    stroke = brush.cell === getPuzzle().pieces.cell ? createPlacementStroke(at) : createPaintStroke(brush, at);
    updateDraft(at);
  };
  const { rows } = getLevel();
  const piece = findPieceAt(at);
  const isGoal = getPuzzle().goal && rows[at.row]?.[at.column] === getPuzzle().goal;
  // The goal takes precedence over a box that is only drawn on it, as at the end of playback.
  const dragged = isGoal ? at : piece;
  if (!dragged) return applyBrush();
  stroke = createDragStroke(rows[dragged.row][dragged.column], [dragged]);
  // A tap on a piece rewinds the route, which uncovers the cells under it.
  tap = { at, action: piece ? () => jumpTo(0) : applyBrush };
}

/** @param {Cell} to */
export function extendStroke(to) {
  if (tap && isSameCell(to, tap.at)) return;
  tap = null;
  updateDraft(to);
}

export function endStroke() {
  tap?.action();
  stroke = tap = null;
  if (state.draft) editLevel(state.draft);
}

export function cancelStroke() {
  stroke = tap = null;
  update({ draft: null });
}

/** @param {Cell} cell */
function updateDraft(cell) {
  const rows = stroke?.(cell);
  if (rows && !haveSameCells(rows, getLevel().rows)) update({ draft: { ...getLevel(), rows }, shouldAutoplay: false });
}

/**
 * @param {Cell} at
 * @returns {Cell | undefined} The start cell of the piece that is drawn at `at`, or else that starts there.
 */
function findPieceAt(at) {
  const { kind, cell, count } = getPuzzle().pieces;
  const starts = findCells(getLevel().rows, cell, count + 1);
  // With surplus pieces, disable dragging so that they can be painted over.
  if (starts.length > count) return undefined;
  const positions = getPositions();
  const drawn = positions.slice(Math.min(Math.floor(state.time), positions.length - 1), Math.ceil(state.time) + 1);
  for (const cells of [...drawn, starts]) {
    const index = cells.findIndex((candidate) => isSameCell(candidate, at));
    if (index >= 0) return starts[kind === "box" ? 0 : index];
  }
  return undefined;
}

/**
 * @param {Brush} brush
 * @param {Cell} from
 * @returns {Stroke}
 */
function createPaintStroke({ cell }, from) {
  return (to) => {
    const { rows } = getLevel();
    // Pointer events skip cells during a fast drag, so interpolate.
    const line = getLineCells(from, to).filter((candidate) => isOnGrid(rows, candidate));
    from = to;
    return paintCells(rows, line, cell, getPuzzle().ground);
  };
}

/**
 * Adds a piece if one is missing, and otherwise moves the nearest one.
 * @param {Cell} at
 * @returns {Stroke}
 */
function createPlacementStroke(at) {
  const { cell, count } = getPuzzle().pieces;
  const pieces = findCells(getLevel().rows, cell, count + 1);
  const getDistance = (/** @type {Cell} */ piece) => Math.hypot(piece.row - at.row, piece.column - at.column);
  const nearest = pieces.sort((a, b) => getDistance(a) - getDistance(b)).slice(0, 1);
  return createDragStroke(cell, pieces.length < count ? [] : nearest, at);
}

/**
 * Moves `cell` with the pointer. It is placed only on ground, so it overwrites nothing.
 * @param {string} cell
 * @param {Cell[]} origins The cell to clear, or none for a new piece.
 * @param {Cell} [overwritable] A cell that may be overwritten even if it is not ground.
 * @returns {Stroke}
 */
function createDragStroke(cell, origins, overwritable) {
  const { ground } = getPuzzle();
  const remainingRows = paintCells(getLevel().rows, origins, ground, ground);
  return (to) => {
    const isFree =
      isOnGrid(remainingRows, to) &&
      (remainingRows[to.row][to.column] === ground || (overwritable && isSameCell(to, overwritable)));
    return isFree ? paintCells(remainingRows, [to], cell, ground) : getLevel().rows;
  };
}

// A paste or an undo can replace the level during a stroke.
watch(() => [state.workspace], cancelStroke);
