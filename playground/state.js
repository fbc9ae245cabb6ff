// The application state. Input handlers call `update`, and each control renders in a `watch`.

/** @import { Cell, Level, Mistake, Problem, Route, Solution } from "./api.js" */
/** @import { Brush, Puzzle } from "./puzzles.js" */
import { findCells } from "./grid.js";
import { PUZZLES } from "./puzzles.js";

/**
 * @typedef {{puzzle: string, levels: Record<string, Level>}} Workspace
 *   One level per puzzle, and the selected puzzle. It is stored in sessions, so its keys are stable.
 * @typedef {{before: Workspace, after: Workspace}} Change
 * @typedef {{cellSize: number, x: number, y: number}} Camera
 *   Pixels per cell, and the grid coordinates at the center of the canvas.
 * @typedef {{solution?: Solution, route?: Route, problem?: Problem}} SolveResult Empty while pending.
 * @typedef {{isUnreachable?: (row: number, column: number) => boolean, count?: number, problem?: Problem}} Reachability
 *   The open cells that no reachable position covers. Empty while pending, and in Play mode.
 * @typedef {{text: string, isError?: boolean, isBrief?: boolean, textToCopy?: string, onDismiss?: () => void}} Notice
 *   A brief notice expires on a timer. Any other lasts until the next edit, move or change of mode.
 */
/**
 * @typedef {object} Game
 * @property {string} requestedMoves Every move that the player has entered.
 * @property {string} moves The moves that the server has replayed. `route`, `hint` and `mistake` refer to these.
 * @property {Route} [route]
 * @property {Solution} [hint]
 * @property {Mistake} [mistake]
 * @property {Problem} [problem]
 * @property {boolean} [isHintRequested]
 * @property {boolean} [isWaiting]
 */

/** @type {Workspace} */
export const INITIAL_WORKSPACE = {
  puzzle: "box-delivery",
  levels: Object.fromEntries(
    Object.entries(PUZZLES).map(([puzzle, { examples }]) => [puzzle, { puzzle, ...Object.values(examples)[0] }]),
  ),
};
/** @type {Camera} */
export const FIT_CAMERA = { cellSize: 0, x: 0, y: 0 };
/** @type {Game} */
export const NEW_GAME = { requestedMoves: "", moves: "" };
export const PAN_TOOL = "pan";

const mutableState = {
  workspace: INITIAL_WORKSPACE,
  past: /** @type {Change[]} */ ([]),
  future: /** @type {Change[]} */ ([]),
  /** The level during a stroke. It is committed to `workspace` when the stroke ends. */
  draft: /** @type {Level | null} */ (null),
  solveResult: /** @type {SolveResult} */ ({}),
  reachability: /** @type {Reachability} */ ({}),
  game: NEW_GAME,
  mode: /** @type {"draw" | "play"} */ ("draw"),
  /** `PAN_TOOL` or a brush's cell. On a touch screen, a swipe must not paint until a brush is chosen. */
  tool: matchMedia("(any-pointer: coarse)").matches ? PAN_TOOL : "",
  cursor: /** @type {Cell | null} */ (null),
  camera: FIT_CAMERA,
  canvasSize: { width: 0, height: 0 },
  /** The fractional step along the route. The last step plus 1 is the end of a fall. */
  time: 0,
  isAnimating: false,
  /** Whether to animate the solution when it arrives. Set when a level is opened. */
  shouldAutoplay: true,
  /** How many times a level has been opened. */
  openCount: 0,
  notice: /** @type {Notice | null} */ (null),
};
/** @type {Readonly<typeof mutableState>} */
export const state = mutableState;

/** @type {(() => void)[]} */
const watchers = [];

/** @param {Partial<typeof state>} change */
export function update(change) {
  Object.assign(mutableState, change);
  for (const watcher of watchers) watcher();
}

/**
 * Calls `callback` immediately, and again whenever a value from `getDependencies` changes identity.
 * @param {() => unknown[]} getDependencies
 * @param {() => void} callback
 */
export function watch(getDependencies, callback) {
  let dependencies = getDependencies();
  watchers.push(() => {
    const before = dependencies;
    dependencies = getDependencies();
    if (dependencies.some((value, index) => value !== before[index])) callback();
  });
  callback();
}

/** @returns {Level} The current level, including an uncommitted stroke. */
export function getLevel() {
  return state.draft ?? state.workspace.levels[state.workspace.puzzle];
}

/** @returns {Puzzle} */
export function getPuzzle() {
  return PUZZLES[state.workspace.puzzle];
}

/** @returns {Brush | undefined} The active brush, or undefined in Play mode and with the Pan tool. */
export function getBrush() {
  if (state.mode === "play" || state.tool === PAN_TOOL) return undefined;
  const { brushes } = getPuzzle();
  return brushes.find(({ cell }) => cell === state.tool) ?? brushes[0];
}

/** @returns {Route | undefined} The player's route or the solver's. */
export function getRoute() {
  return (state.mode === "play" ? state.game : state.solveResult).route;
}

/** @returns {Cell[][]} The pieces' cells at each step of the route or, with no route, at the start. */
export function getPositions() {
  const { cell, count } = getPuzzle().pieces;
  return getRoute()?.positions ?? [findCells(getLevel().rows, cell, count)];
}

/** @returns {Solution | undefined} The hint, if the player requested it and it is for the latest move. */
export function getVisibleHint() {
  const { requestedMoves, moves, hint, isHintRequested } = state.game;
  return isHintRequested && requestedMoves === moves ? hint : undefined;
}

/** @returns {boolean} Whether the server rejected the current level as `invalid_grid`. */
export function isLevelInvalid() {
  return state.solveResult.problem?.code === "invalid_grid";
}

/** @returns {Notice | null} The current notice if it is brief, and so outlasts an edit, a move or a change of mode. */
export function getBriefNotice() {
  return state.notice?.isBrief ? state.notice : null;
}
