// Operations on rows of one character per cell. Only the server validates a grid.

/** @import { Cell } from "./api.js" */

/** These characters are never cells, even in an invalid grid. */
const SEPARATORS = /[ \t,;"]/g;

/**
 * Splits the text of a link or a saved file into rows, without validating them.
 * @param {string} text
 * @returns {string[]} At least one row.
 */
export function parseDrawing(text) {
  const rows = text
    .replace(SEPARATORS, "")
    .replaceAll("O", "o")
    .split(/\r\n?|\n/);
  while (rows.length > 1 && rows.at(-1) === "") rows.pop();
  return rows;
}

/**
 * @param {string} row
 * @returns {boolean}
 */
export function hasSeparators(row) {
  return row.search(SEPARATORS) >= 0;
}

/**
 * @param {string[]} rows
 * @returns {number} The length of the longest row, since a drawing may be ragged.
 */
export function getWidth(rows) {
  return rows.reduce((maxWidth, row) => Math.max(maxWidth, row.length), 0);
}

/**
 * @param {string[]} rows
 * @param {Cell} cell
 * @returns {boolean}
 */
export function isOnGrid(rows, { row, column }) {
  return row >= 0 && row < rows.length && column >= 0 && column < getWidth(rows);
}

/**
 * @param {Cell} a
 * @param {Cell} b
 * @returns {boolean}
 */
export function isSameCell(a, b) {
  return a.row === b.row && a.column === b.column;
}

/**
 * @param {string[]} a
 * @param {string[]} b
 * @returns {boolean}
 */
export function haveSameCells(a, b) {
  return a.length === b.length && a.every((row, index) => row === b[index]);
}

/**
 * @param {string[]} rows
 * @param {string} character
 * @param {number} maxCount
 * @returns {Cell[]} The first `maxCount` cells that contain `character`, in row-major order.
 */
export function findCells(rows, character, maxCount) {
  const cells = [];
  for (const [row, text] of rows.entries()) {
    for (let column = text.indexOf(character); column >= 0; column = text.indexOf(character, column + 1)) {
      if (cells.push({ row, column }) === maxCount) return cells;
    }
  }
  return cells;
}

/**
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Cell[]}
 */
export function getLineCells(from, to) {
  const [rowDelta, columnDelta] = [to.row - from.row, to.column - from.column];
  const steps = Math.max(Math.abs(rowDelta), Math.abs(columnDelta), 1);
  return Array.from({ length: steps + 1 }, (_, step) => ({
    row: from.row + Math.round((rowDelta * step) / steps),
    column: from.column + Math.round((columnDelta * step) / steps),
  }));
}

/**
 * @param {string[]} rows
 * @param {Cell[]} cells
 * @param {string} character
 * @param {string} ground The padding for a short row.
 * @returns {string[]}
 */
export function paintCells(rows, cells, character, ground) {
  const result = [...rows];
  for (const { row, column } of cells) {
    result[row] = result[row].slice(0, column).padEnd(column, ground) + character + result[row].slice(column + 1);
  }
  return result;
}

/**
 * @param {string[]} rows
 * @param {{height: number, width: number}} size
 * @param {string} ground
 * @returns {string[]}
 */
export function resizeRows(rows, { height, width }, ground) {
  return Array.from({ length: height }, (_, row) => (rows[row] ?? "").slice(0, width).padEnd(width, ground));
}
