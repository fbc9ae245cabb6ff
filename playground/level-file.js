// Encodes a level as a file. The format in docs/playground.md is stable: every version must decode.

/** @import { Level } from "./api.js" */
import { MAX_INTEGER, Problem, requestParsedGrid, toSolveRequest } from "./api.js";
import { findCells, hasSeparators, parseDrawing } from "./grid.js";
import { PUZZLES } from "./puzzles.js";

/** `detectPuzzle` counts each kind of cell up to this number. */
const MAX_COUNTED_CELLS = 1000;

/**
 * @param {Level} level
 * @returns {string}
 */
export function encodeLevelFile(level) {
  return `${JSON.stringify(toSolveRequest(level), null, 2)}\n`;
}

/**
 * A saved file may contain an invalid grid, so it is decoded locally. The server parses every other format.
 * @param {Blob} file
 * @param {string} defaultPuzzle
 * @param {AbortSignal} signal
 * @returns {Promise<Level>}
 */
export async function decodeLevelFile(file, defaultPuzzle, signal) {
  const text = await readText(file);
  const fields = await new Response(text).json().catch(() => null);
  signal.throwIfAborted();
  if (fields?.constructor !== Object) {
    // The server rejects a body with no line break, which `curl -d` produces from a file of several rows.
    const body = /^[^{\r\n]+$/.test(text) ? new Blob([text, "\n"]) : file;
    const { puzzle, rows } = await requestParsedGrid(defaultPuzzle, body, signal);
    return { puzzle, rows, limit: PUZZLES[puzzle].defaultLimit };
  }
  if (isSavedFile(fields)) {
    const rows = parseDrawing(fields.grid.join("\n"));
    return { puzzle: detectPuzzle(rows, defaultPuzzle), rows, limit: toLimit(fields.max_steps) };
  }
  const { steps, moves, seed, ...solveFields } = fields;
  const isGenerated = [steps, moves, seed].every((value) => value !== undefined && value !== null);
  // An invalid `max_steps` is sent unchanged, so that the server reports it.
  const maxSteps = isValidMaxSteps(fields.max_steps ?? 0) ? 0 : fields.max_steps;
  const request = { ...(isGenerated ? solveFields : fields), max_steps: maxSteps };
  const { puzzle, rows } = await requestParsedGrid(defaultPuzzle, request, signal);
  return { puzzle, rows, limit: toLimit(fields.max_steps ?? (isGenerated ? null : PUZZLES[puzzle].defaultLimit)) };
}

/**
 * @param {Record<string, any>} fields
 * @returns {boolean} Whether `encodeLevelFile` could have written these fields.
 */
function isSavedFile({ grid, max_steps: maxSteps, ...otherFields }) {
  const isDrawing = Array.isArray(grid) && grid.every((row) => typeof row === "string" && !hasSeparators(row));
  return isDrawing && isValidMaxSteps(maxSteps) && Object.keys(otherFields).length === 0;
}

/**
 * @param {string[]} rows
 * @param {string} defaultPuzzle The result on a tie.
 * @returns {string} The puzzle that most of the cells belong to.
 */
function detectPuzzle(rows, defaultPuzzle) {
  const countCells = (/** @type {string} */ puzzle) =>
    PUZZLES[puzzle].brushes.flatMap(({ cell }) => findCells(rows, cell, MAX_COUNTED_CELLS)).length;
  return Object.keys(PUZZLES).reduce(
    (best, next) => (countCells(next) > countCells(best) ? next : best),
    defaultPuzzle,
  );
}

const isValidMaxSteps = (/** @type {any} */ value) => Number.isInteger(value) && value >= 0 && value <= MAX_INTEGER;
const toLimit = (/** @type {number | null} */ maxSteps) => (maxSteps === MAX_INTEGER ? null : maxSteps);

/**
 * Unlike `Blob.text`, `FileReader` detects a UTF-16 byte-order mark.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function readText(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Problem({ detail: "the browser cannot read it" }));
    reader.readAsText(file);
  });
}
