// The undo history. Every change to a level goes through this module.

/** @import { Level } from "./api.js" */
/** @import { Workspace } from "./state.js" */
import { haveSameCells } from "./grid.js";
import { FIT_CAMERA, getBriefNotice, getLevel, state, update } from "./state.js";

/**
 * Changes the current level.
 * @param {Partial<Level>} change
 */
export function editLevel(change) {
  beginEdit()(change);
}

/** @returns {(change: Partial<Level>) => void} Each call replaces the previous call's change, in one undo step. */
export function beginEdit() {
  const [original, from] = [getLevel(), { ...state }];
  return (change) => update({ ...recordChange({ ...original, ...change }, from), shouldAutoplay: false });
}

/**
 * Replaces the level of `level.puzzle`, and selects that puzzle.
 * @param {Level} level
 */
export function openLevel(level) {
  // Games and solves are keyed by the identity of `rows`, so the copy restarts both, even if no cell changes.
  const copy = { ...level, rows: [...level.rows] };
  const workspace = withLevel(state.workspace, copy);
  update({
    ...recordChange(copy, state),
    workspace,
    camera: FIT_CAMERA,
    shouldAutoplay: true,
    openCount: state.openCount + 1,
  });
}

/**
 * Switches to the level of `puzzle`. No level changes, so no undo step is recorded.
 * @param {string} puzzle
 */
export function selectPuzzle(puzzle) {
  if (puzzle === state.workspace.puzzle) return;
  update({ ...showWorkspace({ ...state.workspace, puzzle }), camera: FIT_CAMERA, shouldAutoplay: true });
}

export function undo() {
  const change = state.past.at(-1);
  if (!change) return;
  update({ ...showWorkspace(change.before), past: state.past.slice(0, -1), future: [...state.future, change] });
}

export function redo() {
  const change = state.future.at(-1);
  if (!change) return;
  update({ ...showWorkspace(change.after), past: [...state.past, change], future: state.future.slice(0, -1) });
}

/**
 * @param {Level} next
 * @param {typeof state} from
 * @returns {Partial<typeof state>}
 */
function recordChange(next, { workspace: before, past, future }) {
  const { puzzle, rows, limit } = before.levels[before.puzzle];
  const isSame = next.puzzle === puzzle && next.limit === limit && haveSameCells(next.rows, rows);
  if (isSame) return { ...showWorkspace(before), past, future };
  const after = withLevel(before, next);
  return { ...showWorkspace(after), past: [...past, { before, after }], future: [] };
}

/**
 * @param {Workspace} workspace
 * @returns {Partial<typeof state>}
 */
function showWorkspace(workspace) {
  return { workspace, draft: null, notice: getBriefNotice() };
}

/**
 * @param {Workspace} workspace
 * @param {Level} level
 * @returns {Workspace}
 */
function withLevel({ levels }, level) {
  return { puzzle: level.puzzle, levels: { ...levels, [level.puzzle]: level } };
}
