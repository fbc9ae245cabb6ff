// Play mode. The page records the requested moves, and the server replays them.

/** @import { Game } from "./state.js" */
import { requestFirstMistake, requestReplay } from "./api.js";
import { getButtons, onClick, setEnabled } from "./dom.js";
import { NEW_GAME, getBriefNotice, getLevel, getVisibleHint, isLevelInvalid, state, update, watch } from "./state.js";
import { LatestTask } from "./task.js";

const task = new LatestTask();
/**
 * Keyed by the identity of `rows`, so a game survives a change of limit and a switch of puzzle.
 * @type {WeakMap<string[], Game>}
 */
const gamesByRows = new WeakMap();

/** @param {string} letter */
export function playMove(letter) {
  if (!canMove()) return;
  update({ notice: getBriefNotice() });
  updateGame({ requestedMoves: state.game.requestedMoves + letter, isHintRequested: false });
  if (!state.game.isWaiting || state.game.problem) syncGame();
}

export function showHint() {
  if (!canMove() || state.game.isHintRequested) return;
  updateGame({ isHintRequested: true });
  if (!getVisibleHint()) syncGame();
}

/** Removes the last requested move immediately, whether or not the server has replayed it. */
export function undoMove() {
  const requestedMoves = state.game.requestedMoves.slice(0, -1);
  if (!requestedMoves) return restartGame();
  const { moves, route } = state.game;
  if (route && requestedMoves.length < moves.length) {
    const positions = route.positions.slice(0, -1);
    replaceGame({
      requestedMoves,
      moves: requestedMoves,
      route: { positions, outcome: "in_progress" },
      isWaiting: true,
    });
  } else {
    replaceGame({ ...state.game, requestedMoves, isHintRequested: false });
  }
}

/** @returns {boolean} */
export function hasGameStarted() {
  return state.game.requestedMoves !== "";
}

function restartGame() {
  replaceGame(NEW_GAME);
}

/** @returns {boolean} */
function canMove() {
  const isOver = state.game.route && state.game.route.outcome !== "in_progress";
  return !isOver && !isLevelInvalid();
}

function syncGame() {
  updateGame({ isWaiting: true, problem: undefined });
  task.run(replayRequestedMoves, (problem) => {
    if (problem.isTransient) updateGame({ problem });
    else updateGame({ problem, requestedMoves: state.game.moves, isHintRequested: false, isWaiting: false });
  });
}

/**
 * Moves that the player enters during the request are sent in the next one.
 * @param {AbortSignal} signal
 */
async function replayRequestedMoves(signal) {
  const { requestedMoves: sentMoves, isHintRequested } = state.game;
  const { problem } = state.solveResult;
  // The hint detects a dead end. It is omitted if the server cannot solve the level, so that it stays playable.
  const includeHint = isHintRequested || !problem || problem.isTransient;
  const route = await requestReplay(getLevel(), { moves: sentMoves, include_hint: includeHint }, signal);
  const moves = sentMoves.slice(0, route.steps);
  const requestedMoves = route.outcome === "in_progress" ? state.game.requestedMoves : moves;
  updateGame({ requestedMoves, moves, route, hint: route.hint, problem: undefined });
  if (requestedMoves !== moves) return syncGame();
  const mayBeLonger = route.outcome === "solved" && route.steps !== state.solveResult.solution?.steps;
  const mistake = mayBeLonger ? await requestFirstMistake(getLevel(), moves, signal) : undefined;
  updateGame({ mistake, isWaiting: false });
}

/** @param {Partial<Game>} change */
function updateGame(change) {
  setGame({ ...state.game, ...change });
}

/** @param {Game} game */
function setGame(game) {
  gamesByRows.set(getLevel().rows, game);
  update({ game });
}

/** @param {Game} game Replaces the current game, whose request is aborted. */
function replaceGame(game) {
  task.cancel();
  setGame(game);
  if (game.isWaiting) syncGame();
}

const arrows = getButtons("arrows");
for (const arrow of arrows) onClick(arrow, () => playMove(arrow.value));
onClick("hint", showHint);
onClick("undo-move", undoMove);
onClick("restart", restartGame);

watch(
  () => [getLevel().rows],
  () => replaceGame(gamesByRows.get(getLevel().rows) ?? NEW_GAME),
);
// A successful solve shows that the server can now answer a request that failed, or that omitted the hint.
watch(
  () => [state.solveResult.solution],
  () => {
    const isHintMissing = hasGameStarted() && canMove() && !state.game.hint;
    if (state.solveResult.solution && (state.game.problem || isHintMissing)) syncGame();
  },
);
watch(
  () => [state.game, state.solveResult],
  () => {
    for (const arrow of arrows) arrow.classList.toggle("hinted", arrow.value === getVisibleHint()?.moves?.[0]);
    for (const button of [...arrows, "hint"]) setEnabled(button, canMove());
    for (const button of ["undo-move", "restart"]) setEnabled(button, hasGameStarted());
  },
);
