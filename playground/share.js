// Copies a link, a curl command, the grid or the solution to the clipboard.

/** @import { Level } from "./api.js" */
import { toSolveRequest } from "./api.js";
import { canvas, getTypedElement, onClick, setEnabled } from "./dom.js";
import { encodeLink, getBaseUrl } from "./link.js";
import { getLevel, state, update, watch } from "./state.js";

/** Linux limits a command-line argument to 128 KiB. */
const MAX_ARGUMENT_LENGTH = 100_000;
/** Laying out more text after every change would drop frames while painting. */
const MAX_LISTED_MOVES = 2000;

const moveList = getTypedElement("moves", HTMLTextAreaElement);

/**
 * @param {Level} level
 * @returns {string}
 */
function toCurlCommand(level) {
  // Escape `'` and all but printable ASCII, to prevent shell injection and terminal control sequences.
  const json = JSON.stringify({ ...toSolveRequest(level), include_moves: true }).replace(
    /[^ -&(-~]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const curl = `curl '${new URL(level.puzzle, getBaseUrl()).href.replaceAll("'", "%27")}'`;
  return json.length < MAX_ARGUMENT_LENGTH ? `${curl} -d '${json}'` : `${curl} -d @- <<'END'\n${json}\nEND`;
}

/** @returns {string} The solution's moves, or "" in Play mode. */
function getSolutionMoves() {
  return (state.mode === "draw" && state.solveResult.solution?.moves) || "";
}

/** @param {string} text */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    update({ notice: { text: "Copied.", isBrief: true } });
  } catch {
    // The Clipboard API is unavailable outside a secure context.
    update({ notice: { text: "Copy the selected text.", textToCopy: text } });
  }
}

onClick("copy-link", () => {
  const link = encodeLink(getLevel());
  if (link) copyText(link);
  else update({ notice: { text: "This level is too large for a link. Save it as a file instead.", isError: true } });
});
onClick("copy-curl", () => copyText(toCurlCommand(getLevel())));
onClick("copy-moves", () => copyText(getSolutionMoves()));
document.addEventListener("copy", (event) => {
  if (document.activeElement !== canvas) return;
  event.preventDefault();
  event.clipboardData?.setData("text/plain", `${getLevel().rows.join("\n")}\n`);
  update({ notice: { text: "Copied the grid.", isBrief: true } });
});

watch(
  () => [getSolutionMoves(), state.mode],
  () => {
    const moves = getSolutionMoves();
    const groupedMoves = moves.slice(0, MAX_LISTED_MOVES).replace(/.{5}(?!$)/g, "$& ");
    moveList.value =
      moves.length > MAX_LISTED_MOVES ? `${groupedMoves} … Copy the moves to get them all.` : groupedMoves;
    moveList.placeholder = state.mode === "play" ? "Hidden while you play" : "";
    setEnabled("copy-moves", moves !== "");
  },
);
