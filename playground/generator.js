// Requests a generated level of the current size.

/** @import { GenerateRequest, Level } from "./api.js" */
import { Problem, requestGeneratedLevel } from "./api.js";
import { getElement, getTypedElement } from "./dom.js";
import { getWidth } from "./grid.js";
import { loadLevel } from "./loader.js";
import { getLevel } from "./state.js";

const lengthInput = getTypedElement("length", HTMLInputElement);

/**
 * @param {Level} level The current level.
 * @param {number | null} targetSteps
 * @param {AbortSignal} signal
 * @returns {Promise<Level>}
 */
async function generateLevel({ puzzle, rows, limit }, targetSteps, signal) {
  const request = { rows: rows.length, columns: getWidth(rows), steps: targetSteps };
  try {
    const { grid, steps } = await requestGeneratedLevel(puzzle, request, signal);
    // A limit below `steps` would make the level unwinnable.
    return { puzzle, rows: grid, limit: limit === null ? null : Math.max(limit, steps) };
  } catch (error) {
    if (!(error instanceof Problem && error.code === "no_level_found")) throw error;
    throw new Problem({ detail: describeNoLevelFound(request, error.nearestSteps) });
  }
}

/**
 * Replaces the API's `detail`, which may suggest changing the seed: the page has no seed input.
 * @param {GenerateRequest} request
 * @param {number | undefined} nearestSteps
 * @returns {string}
 */
function describeNoLevelFound({ rows, columns }, nearestSteps) {
  return nearestSteps === undefined
    ? `None was found at ${rows}×${columns}. Try a larger grid`
    : `The nearest length found at ${rows}×${columns} was ${nearestSteps}. Try that length, or another size`;
}

getElement("generator").addEventListener("submit", (event) => {
  event.preventDefault();
  const [level, targetSteps] = [getLevel(), lengthInput.value ? Number(lengthInput.value) : null];
  loadLevel((signal) => generateLevel(level, targetSteps, signal), {
    progressText: "Generating a level…",
    errorText: "Could not generate a level.",
  });
});
