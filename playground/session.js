// Persists the session: in `history.state` for a reload or Back, and in `sessionStorage` for navigation by a link.

/** @import { Change, Workspace } from "./state.js" */
/** @typedef {Workspace & {past?: Change[], future?: Change[]}} Session */
import { getWidth } from "./grid.js";
import { state } from "./state.js";

const STORAGE_KEY = `gridstep ${location.pathname}`;
/** The session is written after every change, so the undo and redo stacks are each truncated to this size. */
const MAX_STORED = { steps: 100, cells: 1_000_000 };

/** @returns {Session | null} */
export function loadSession() {
  try {
    return history.state ?? JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Stores the workspace with its undo history or, if that exceeds the browser's quota, without.
 * @param {(session: Session) => void} store
 * @returns {boolean} Whether the workspace was stored.
 */
export function saveSession(store) {
  const { workspace, past, future } = state;
  return [{ ...workspace, past: truncateHistory(past), future: truncateHistory(future) }, workspace].some((session) => {
    try {
      store(session);
      return true;
    } catch {
      return false;
    }
  });
}

/**
 * @param {Change[]} changes
 * @returns {Change[]} The longest suffix within `MAX_STORED`, and at least the last change.
 */
function truncateHistory(changes) {
  let cells = 0;
  return changes
    .slice(-MAX_STORED.steps)
    .reverse()
    .filter(
      ({ before, after }, index) =>
        (cells += countCells(before) + countCells(after)) <= MAX_STORED.cells || index === 0,
    )
    .reverse();
}

/**
 * @param {Workspace} workspace
 * @returns {number}
 */
function countCells({ levels }) {
  const grids = Object.values(levels).flatMap(({ rows, uncroppedRows = [] }) => [rows, uncroppedRows]);
  return grids.reduce((count, rows) => count + rows.length * getWidth(rows), 0);
}

addEventListener("pagehide", () =>
  saveSession((session) => {
    // If `setItem` exceeds the quota, a stale session must not remain.
    sessionStorage.removeItem(STORAGE_KEY);
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(session));
  }),
);
