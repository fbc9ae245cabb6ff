// The inputs for the level's size and limit. Each keystroke applies immediately, so input and level never differ.

/** @import { Level } from "./api.js" */
import { getTypedElement } from "./dom.js";
import { findCells, getWidth, isOnGrid, paintCells, resizeRows } from "./grid.js";
import { beginEdit } from "./history.js";
import { getLevel, getPuzzle, watch } from "./state.js";

/**
 * @param {Level} level
 * @param {{height?: number, width?: number}} size
 * @returns {Partial<Level>}
 */
function resizeLevel(level, { height = level.rows.length, width = getWidth(level.rows) }) {
  const allRows = restoreCroppedCells(level);
  const isCropped = height < allRows.length || width < getWidth(allRows);
  const rows = resizeRows(allRows, { height, width }, getPuzzle().ground);
  return { rows, uncroppedRows: isCropped ? allRows : undefined };
}

/**
 * @param {Level} level
 * @returns {string[]} `rows` extended by the cropped cells, except for a piece that the user has since replaced.
 */
function restoreCroppedCells({ rows, uncroppedRows = [] }) {
  const { pieces, ground } = getPuzzle();
  const allRows = [
    ...rows.map((row, index) => row + (uncroppedRows[index] ?? "").slice(row.length)),
    ...uncroppedRows.slice(rows.length),
  ];
  const missingCount = pieces.count - findCells(rows, pieces.cell, pieces.count).length;
  const croppedPieces = findCells(allRows, pieces.cell, 2 * pieces.count).filter((cell) => !isOnGrid(rows, cell));
  return paintCells(allRows, croppedPieces.slice(missingCount), ground, ground);
}

/**
 * @param {string} id
 * @param {() => number | null} getValue
 * @param {(text: string, original: Level) => Partial<Level>} parseChange `original` is the level before the typing.
 */
function bindField(id, getValue, parseChange) {
  const input = getTypedElement(id, HTMLInputElement);
  /** @type {{original: Level, apply: ReturnType<typeof beginEdit>} | null} */
  let edit = null;
  let isApplying = false;
  const commitInput = () => {
    if (isApplying) return;
    edit = null;
    input.value = String(getValue() ?? "");
  };
  input.addEventListener("beforeinput", (event) => {
    // Chromium has one undo stack for all inputs, so Ctrl+Z in another input would edit this one.
    if (event.inputType.startsWith("history") && document.activeElement !== input) event.preventDefault();
  });
  input.addEventListener("input", () => {
    edit ??= { original: getLevel(), apply: beginEdit() };
    isApplying = true;
    edit.apply(input.validity.valid ? parseChange(input.value, edit.original) : {});
    isApplying = false;
  });
  input.addEventListener("change", () => input.reportValidity() && commitInput());
  input.addEventListener("blur", commitInput);
  watch(() => [getLevel()], commitInput);
}

bindField(
  "rows",
  () => getLevel().rows.length,
  (text, original) => resizeLevel(original, { height: Number(text) }),
);
bindField(
  "columns",
  () => getWidth(getLevel().rows),
  (text, original) => resizeLevel(original, { width: Number(text) }),
);
bindField(
  "limit",
  () => getLevel().limit,
  (text) => ({ limit: text ? Number(text) : null }),
);
