// Solves the level after every change.

import { MAX_MOVES_WITH_POSITIONS, requestReplay, requestSolution } from "./api.js";
import { getLevel, update, watch } from "./state.js";
import { LatestTask } from "./task.js";

/** A stroke changes the level on every cell, so solve only when it pauses. */
const DEBOUNCE_MS = 40;

const task = new LatestTask();

export function scheduleSolve() {
  task.run(solveLevel, (problem) => update({ solveResult: { problem } }), DEBOUNCE_MS);
  update({ solveResult: {} });
}

/** @param {AbortSignal} signal */
async function solveLevel(signal) {
  const solution = await requestSolution(getLevel(), signal);
  const moves = solution.moves?.slice(0, MAX_MOVES_WITH_POSITIONS);
  const route = moves ? await requestReplay(getLevel(), { moves }, signal) : undefined;
  update({ solveResult: { solution, route } });
}

watch(() => [getLevel().puzzle, getLevel().rows, getLevel().limit], scheduleSolve);
