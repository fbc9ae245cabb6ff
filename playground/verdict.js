// The main message: the solve result in Draw mode, and the game's status in Play mode.

/** @import { Solution } from "./api.js" */
/**
 * @typedef {{tone: "plain" | "good" | "caution" | "bad", headline: string, detail: string}} Verdict
 *   "caution" means that only the move limit prevents a win.
 */
import { MAX_INTEGER, MAX_MOVES_WITH_POSITIONS } from "./api.js";
import { getElement, onClick, setShown, setText } from "./dom.js";
import { isSameCell } from "./grid.js";
import { editLevel } from "./history.js";
import { scheduleSolve } from "./solver.js";
import { getLevel, getPuzzle, getVisibleHint, isLevelInvalid, state, watch } from "./state.js";

/** @type {Record<string, string>} */
const DIRECTIONS = { U: "up", D: "down", L: "left", R: "right" };
/** Problem codes that depend only on the level, so that a retry cannot succeed. */
const DETERMINISTIC_CODES = ["invalid_grid", "too_large"];

/** @returns {Verdict} */
function getSolveVerdict() {
  const { solution, problem } = state.solveResult;
  if (problem) {
    return { tone: "bad", headline: isLevelInvalid() ? "Not a valid grid" : "No answer", detail: problem.message };
  }
  if (!solution) return { tone: "plain", headline: "Solving…", detail: "" };
  if (solution.steps === null) {
    return solution.status === "unsolvable"
      ? { tone: "bad", headline: "Unsolvable", detail: "There is no solution of any length." }
      : { tone: "caution", headline: "Over the limit", detail: describeLimitReached(solution) };
  }
  const isTruncated = solution.steps > MAX_MOVES_WITH_POSITIONS;
  const suffix = isTruncated ? ` The first ${formatMoveCount(MAX_MOVES_WITH_POSITIONS)} are drawn.` : "";
  const detail = describeSolutionCount(solution) + suffix;
  return { tone: "good", headline: `Solved in ${formatMoveCount(solution.steps)}`, detail };
}

/**
 * @param {Solution} solution
 * @returns {string}
 */
function describeSolutionCount({ solution_count: count }) {
  if (count === undefined) return "The shortest solutions could not be counted.";
  if (count === 1) return "This is the only shortest solution.";
  return `There are ${count === MAX_INTEGER ? "at least " : ""}${count.toLocaleString("en")} shortest solutions.`;
}

/** @returns {Verdict} */
function getGameVerdict() {
  if (isLevelInvalid()) return getSolveVerdict();
  const { moves, route, problem } = state.game;
  if (route?.outcome === "solved") return getWinVerdict(moves.length);
  if (route?.outcome === "fell") {
    return {
      tone: "bad",
      headline: getPuzzle().lossMessage,
      detail: `That was move ${moves.length}. ${getLossAdvice()}`,
    };
  }
  const headline = moves ? formatMoveCount(moves.length) : "Your move";
  if (problem) return { tone: "bad", headline, detail: problem.message };
  return { headline, ...getProgressVerdict() };
}

/** @returns {boolean} */
function isLevelUnsolvable() {
  const { moves, hint } = state.game;
  return state.solveResult.solution?.status === "unsolvable" || (!moves && hint?.steps === null);
}

/** @returns {string} Advises an undo only if the level is known to have a solution. */
function getLossAdvice() {
  if (isLevelUnsolvable()) return "This level has no solution.";
  const { steps, stepsWithoutLimit } = state.solveResult.solution ?? {};
  return steps || stepsWithoutLimit ? "Undo or restart." : "";
}

/** @returns {boolean} */
function haveCoinsMerged() {
  const cells = state.game.route?.positions.at(-1);
  return cells !== undefined && getPuzzle().pieces.kind === "coins" && isSameCell(cells[0], cells[1]);
}

/** @returns {Omit<Verdict, "headline">} Whether a game in progress can still be won. */
function getProgressVerdict() {
  const { moves, hint, isWaiting } = state.game;
  if (haveCoinsMerged()) {
    return { tone: "bad", detail: `The coins have merged, and cannot be parted. ${getLossAdvice()}` };
  }
  if (isLevelUnsolvable()) return { tone: "bad", detail: getLossAdvice() };
  if (hint?.steps === null) return { tone: "bad", detail: `There is no way to win from here. ${getLossAdvice()}` };
  const status = state.solveResult.solution?.status;
  const isOutOfMoves = hint
    ? isOverLimit(moves.length + hint.steps)
    : status === "limit_reached" || isOverLimit(moves.length + 1);
  const tone = isOutOfMoves ? "caution" : "plain";
  const hintMoves = getVisibleHint()?.moves;
  if (hintMoves) {
    const warning = isOutOfMoves ? `, which ends over ${describeLimit()}` : "";
    const detail = `Hint: go ${DIRECTIONS[hintMoves[0]]}. ${formatMoveCount(hintMoves.length)} to go${warning}.`;
    return { tone, detail };
  }
  if (isOutOfMoves && status !== "limit_reached") {
    return { tone, detail: `You can no longer win within ${describeLimit()}.` };
  }
  // After an undo, whether the position is a dead end is unknown until the hint arrives.
  return { tone, detail: moves && !hint && isWaiting ? "" : describeBestSolution() };
}

/**
 * @param {number} steps
 * @returns {Verdict}
 */
function getWinVerdict(steps) {
  const [count, { mistake }] = [formatMoveCount(steps), state.game];
  const mistakeText = mistake
    ? ` Move ${mistake.index + 1} was the first wrong one: ${DIRECTIONS[mistake.betterMove]} was better.`
    : "";
  if (isOverLimit(steps)) {
    return { tone: "caution", headline: "Over the limit", detail: `You took ${count}, so it is no win.${mistakeText}` };
  }
  const best = state.solveResult.solution?.steps;
  const comparison = best ? `The best is ${formatMoveCount(best)}.` : describeBestSolution();
  const detail = steps === best ? "That is the best possible!" : comparison;
  return { tone: "good", headline: `You won in ${count}`, detail: detail + mistakeText };
}

/** @returns {string} The shortest solution's length, and the limit. */
function describeBestSolution() {
  const { solution, problem } = state.solveResult;
  if (!solution) return problem ? `The best is not known. ${problem.message}` : "";
  if (solution.steps === null) return describeLimitReached(solution);
  const { limit } = getLevel();
  return `The best is ${formatMoveCount(solution.steps)}${limit === null ? "" : `, and the limit is ${limit}`}.`;
}

/**
 * @param {Solution} solution
 * @returns {string}
 */
function describeLimitReached({ stepsWithoutLimit }) {
  return stepsWithoutLimit
    ? `The best is ${formatMoveCount(stepsWithoutLimit)}, which is over ${describeLimit()}.`
    : `There is no solution within ${describeLimit()}. A longer one may exist.`;
}

const isOverLimit = (/** @type {number} */ steps) => steps > (getLevel().limit ?? Infinity);
const describeLimit = () => `the limit of ${formatMoveCount(getLevel().limit ?? 0)}`;
const formatMoveCount = (/** @type {number} */ count) =>
  `${count.toLocaleString("en")} ${count === 1 ? "move" : "moves"}`;

onClick("lift", () => editLevel({ limit: null }));
// The hint and the unreachable cells are requested again when the solve succeeds.
onClick("retry", scheduleSolve);

watch(
  () => [state.solveResult, state.reachability, state.game, state.mode, getLevel().limit],
  () => {
    const { solution, problem } = state.solveResult;
    const isPlaying = state.mode === "play";
    const { tone, headline, detail } = isPlaying ? getGameVerdict() : getSolveVerdict();
    const lastProblem = problem ?? (isPlaying ? state.game : state.reachability).problem;
    const canRetry = lastProblem !== undefined && !DETERMINISTIC_CODES.includes(lastProblem.code ?? "");
    getElement("verdict").dataset.tone = tone;
    setText("headline", headline);
    setText("detail", detail);
    setShown("waiting", !(solution || problem) || (isPlaying && state.game.isWaiting === true));
    setShown("lift", tone === "caution");
    setShown("retry", canRetry && tone !== "caution");
  },
);
