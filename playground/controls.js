// The buttons that choose a puzzle, a mode, a tool or a level, and those for undo and redo.

import { canvas, getButtons, getElement, onClick, setEnabled, setShown, setText } from "./dom.js";
import { openLevel, redo, selectPuzzle, undo } from "./history.js";
import { PUZZLES } from "./puzzles.js";
import { PAN_TOOL, getBriefNotice, getBrush, getPuzzle, state, update, watch } from "./state.js";
import { createSwatch } from "./terrain.js";

/**
 * Adds a button that is visible only while `puzzle` is selected.
 * @param {string} group
 * @param {string} puzzle
 * @param {...(Node | string)} label
 * @returns {HTMLButtonElement}
 */
function addButton(group, puzzle, ...label) {
  const button = document.createElement("button");
  button.dataset.puzzle = puzzle;
  button.append(...label);
  return getElement(group).appendChild(button);
}

/**
 * Makes the buttons of `group` mutually exclusive. Radio buttons would capture the arrow keys, which play moves.
 * @param {string} group
 * @param {() => string} getSelected
 * @param {(value: string) => void} onSelect
 */
function bindToggleGroup(group, getSelected, onSelect) {
  const buttons = getButtons(group);
  for (const button of buttons) onClick(button, () => onSelect(button.value));
  watch(
    () => [getSelected()],
    () => buttons.forEach((button) => (button.ariaPressed = String(button.value === getSelected()))),
  );
}

for (const [puzzle, { brushes, examples }] of Object.entries(PUZZLES)) {
  for (const { name, cell, appearance } of brushes)
    addButton("tools", puzzle, createSwatch(appearance), name).value = cell;
  for (const [name, example] of Object.entries(examples)) {
    onClick(addButton("examples", puzzle, name), () => openLevel({ puzzle, ...example }));
  }
}

bindToggleGroup("puzzles", () => state.workspace.puzzle, selectPuzzle);
bindToggleGroup(
  "modes",
  () => state.mode,
  (mode) => update({ mode: mode === "play" ? "play" : "draw", notice: getBriefNotice() }),
);
bindToggleGroup(
  "tools",
  () => getBrush()?.cell ?? PAN_TOOL,
  (tool) => update({ tool }),
);
onClick("undo", undo);
onClick("redo", redo);
onClick("new", () => {
  openLevel({ puzzle: state.workspace.puzzle, rows: getPuzzle().initialRows, limit: getPuzzle().defaultLimit });
  update({ mode: "draw", shouldAutoplay: false });
});

watch(
  () => [state.workspace.puzzle, state.mode, state.tool],
  () => {
    for (const node of document.querySelectorAll("[data-puzzle], [data-mode]")) {
      if (!(node instanceof HTMLElement)) continue;
      setShown(node, node.dataset.puzzle === state.workspace.puzzle || node.dataset.mode === state.mode);
    }
    setText("objective", getPuzzle().objective);
    setText("rules", getPuzzle().rules);
    canvas.classList.toggle("painting", getBrush() !== undefined);
  },
);
watch(
  () => [state.past, state.future],
  () => {
    setEnabled("undo", state.past.length > 0);
    setEnabled("redo", state.future.length > 0);
  },
);
// On a small screen, the buttons that open a level are below the board.
watch(
  () => [state.openCount],
  () => canvas.getBoundingClientRect().top < 0 && scrollTo(0, 0),
);
