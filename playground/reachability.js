// Finds the open cells that no reachable position covers, which the board fades.

import { requestReachableCells } from "./api.js";
import { getLevel, getPuzzle, state, update, watch } from "./state.js";
import { LatestTask } from "./task.js";

const task = new LatestTask();

/** @returns {string[] | null} The rows in Draw mode, once the stroke has ended and the solve has validated them. */
function getRowsToCheck() {
  return state.mode === "draw" && !state.draft && state.solveResult.solution ? getLevel().rows : null;
}

/** @param {AbortSignal} signal */
async function checkReachability(signal) {
  const [{ rows }, { blocked }] = [getLevel(), getPuzzle()];
  const reachable = await requestReachableCells(getLevel(), signal);
  const isUnreachable = (/** @type {number} */ row, /** @type {number} */ column) =>
    reachable[row]?.[column] === "0" && rows[row][column] !== blocked;
  let count = 0;
  for (const [row, { length }] of rows.entries()) {
    for (let column = 0; column < length; column++) if (isUnreachable(row, column)) count++;
  }
  update({ reachability: { isUnreachable, count } });
}

watch(
  () => [getRowsToCheck()],
  () => {
    task.cancel();
    update({ reachability: {} });
    if (getRowsToCheck()) task.run(checkReachability, (problem) => update({ reachability: { problem } }));
  },
);
