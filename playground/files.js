// Saves a level, and opens one from the file picker, a drop or the clipboard.

import { openLink } from "./address.js";
import { getTypedElement, onClick } from "./dom.js";
import { getWidth } from "./grid.js";
import { decodeLevelFile, encodeLevelFile } from "./level-file.js";
import { loadLevel } from "./loader.js";
import { getLevel, state } from "./state.js";

const fileInput = getTypedElement("file", HTMLInputElement);

function saveLevel() {
  const { puzzle, rows } = getLevel();
  const file = new Blob([encodeLevelFile(getLevel())], { type: "application/json" });
  const [href, download] = [URL.createObjectURL(file), `${puzzle}-${rows.length}x${getWidth(rows)}.json`];
  Object.assign(document.createElement("a"), { href, download }).click();
  URL.revokeObjectURL(href);
}

/** @param {File | undefined} file */
function openFile(file) {
  if (!file) return;
  loadLevel((signal) => decodeLevelFile(file, state.workspace.puzzle, signal), {
    progressText: `Reading ${file.name}…`,
    errorText: `Could not open ${file.name}.`,
  });
}

onClick("save", saveLevel);
onClick("open", () => fileInput.click());
fileInput.addEventListener("change", () => {
  openFile(fileInput.files?.[0]);
  // Otherwise selecting the same file again fires no `change` event.
  fileInput.value = "";
});
document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  const isForField = document.activeElement?.matches("[type=number]") && /^\d*$/.test(text.trim());
  if (!text || isForField) return;
  event.preventDefault();
  if (/^\s*https?:/.test(text) && URL.canParse(text)) openLink(new URL(text).hash);
  else openFile(new File([text], "the pasted text"));
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  openFile(event.dataTransfer?.files[0]);
});
