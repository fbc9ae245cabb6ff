// The cursor cell, and the status line that describes it or, with no cursor, the unreachable cells.

/** @import { Cell } from "./api.js" */
import { clamp, getVisibleRange, panToCell } from "./camera.js";
import { setText } from "./dom.js";
import { getWidth, isOnGrid, isSameCell } from "./grid.js";
import { getLevel, getPuzzle, state, update, watch } from "./state.js";

/** @param {Cell | null} cell */
export function setCursor(cell) {
  const cursor = cell && isOnGrid(getLevel().rows, cell) ? cell : null;
  if (!(cursor && state.cursor && isSameCell(cursor, state.cursor))) update({ cursor });
}

/**
 * @param {number} rowDelta
 * @param {number} columnDelta
 */
export function moveCursor(rowDelta, columnDelta) {
  const { rows } = getLevel();
  const { row, column } = state.cursor ?? getVisibleRange().first;
  setCursor({
    row: clamp(row + rowDelta, 0, rows.length - 1),
    column: clamp(column + columnDelta, 0, getWidth(rows) - 1),
  });
  if (state.cursor) panToCell(state.cursor);
}

/** @returns {string} */
function describeReachability() {
  const { count, problem } = state.reachability;
  if (problem) return `${problem.code === "too_large" ? "Too large to" : "Could not"} check for cells out of reach`;
  return count ? `${count.toLocaleString("en")} faded ${count === 1 ? "cell is" : "cells are"} out of reach` : "";
}

watch(
  () => [state.cursor, state.reachability, getLevel()],
  () => {
    const { rows } = getLevel();
    if (!state.cursor) return setText("cursor", describeReachability());
    if (!isOnGrid(rows, state.cursor)) return setCursor(null);
    const { row, column } = state.cursor;
    const name = getPuzzle().brushes.find(({ cell }) => cell === rows[row][column])?.name ?? "not a cell";
    const suffix = state.reachability.isUnreachable?.(row, column) ? ", out of reach" : "";
    setText("cursor", `Row ${row}, column ${column}: ${name.toLowerCase()}${suffix}`);
  },
);
