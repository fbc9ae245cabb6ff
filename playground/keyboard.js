// Keyboard shortcuts.

/** @typedef {(() => void) | undefined} Action */
import { zoomIn, zoomOut, zoomToFit } from "./camera.js";
import { moveCursor } from "./cursor.js";
import { canvas } from "./dom.js";
import { hasGameStarted, playMove, showHint, undoMove } from "./game.js";
import { redo, undo } from "./history.js";
import { dismissNotice } from "./notice.js";
import { state } from "./state.js";
import { beginStroke, endStroke } from "./stroke.js";

/** @type {Record<string, {letter: string, rowDelta: number, columnDelta: number} | undefined>} */
const ARROWS = {
  arrowup: { letter: "U", rowDelta: -1, columnDelta: 0 },
  arrowdown: { letter: "D", rowDelta: 1, columnDelta: 0 },
  arrowleft: { letter: "L", rowDelta: 0, columnDelta: -1 },
  arrowright: { letter: "R", rowDelta: 0, columnDelta: 1 },
};
const SHIFT_STEP_CELLS = 10;

/**
 * @param {KeyboardEvent} event
 * @returns {Action}
 */
function getAction(event) {
  const key = event.key.toLowerCase();
  if (event.altKey) return undefined;
  if (key === "escape") return state.notice ? dismissNotice : undefined;
  // A text field keeps every other key for editing, including Ctrl+Z.
  if (event.target instanceof Element && event.target.matches("textarea, [type=number]")) return undefined;
  if (event.ctrlKey || event.metaKey) return getHistoryAction(key, event);
  const modeAction = state.mode === "play" ? getPlayAction(key) : getDrawAction(key, event);
  return modeAction ?? { "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: zoomToFit }[key];
}

/**
 * @param {string} key
 * @param {KeyboardEvent} event
 * @returns {Action}
 */
function getHistoryAction(key, { shiftKey, repeat }) {
  if (key === "y" || (key === "z" && shiftKey)) return redo;
  if (key !== "z") return undefined;
  // Key repeat stops at the start of the game, and does not go on to undo edits.
  return state.mode === "play" && (hasGameStarted() || repeat) ? undoMove : undo;
}

/**
 * @param {string} key
 * @returns {Action}
 */
function getPlayAction(key) {
  const arrow = ARROWS[key];
  return arrow ? () => playMove(arrow.letter) : { h: showHint, z: undoMove }[key];
}

/**
 * @param {string} key
 * @param {KeyboardEvent} event
 * @returns {Action}
 */
function getDrawAction(key, { target, shiftKey }) {
  if (target !== canvas) return undefined;
  const [arrow, cells] = [ARROWS[key], shiftKey ? SHIFT_STEP_CELLS : 1];
  if (arrow) return () => moveCursor(arrow.rowDelta * cells, arrow.columnDelta * cells);
  return key === " " || key === "enter" ? paintAtCursor : undefined;
}

function paintAtCursor() {
  if (!state.cursor) return moveCursor(0, 0);
  beginStroke(state.cursor);
  endStroke();
}

document.addEventListener("keydown", (event) => {
  const action = getAction(event);
  if (!action) return;
  event.preventDefault();
  action();
});

canvas.addEventListener("focus", () => {
  if (state.mode === "draw" && canvas.matches(":focus-visible")) moveCursor(0, 0);
});
