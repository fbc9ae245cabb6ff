// Syncs the level to the address bar, and opens the level of a link, a reload or a history traversal.

import { openLevel } from "./history.js";
import { decodeLink, encodeLink, getBaseUrl } from "./link.js";
import { INITIAL_WORKSPACE, state, update, watch } from "./state.js";
import { loadSession, saveSession } from "./session.js";

/** Browsers reject `replaceState` calls at much higher rates, which key repeat would reach. */
const RATE_LIMIT = { burst: 20, intervalMs: 150 };

/** The rate limiter's clock: each save advances it by `intervalMs`. */
let virtualTime = 0;
let timer = 0;

function scheduleSave() {
  clearTimeout(timer);
  const now = performance.now();
  const delayMs = virtualTime - now - RATE_LIMIT.burst * RATE_LIMIT.intervalMs;
  if (delayMs > 0) {
    timer = setTimeout(scheduleSave, delayMs);
  } else {
    virtualTime = Math.max(virtualTime, now) + RATE_LIMIT.intervalMs;
    saveToHistoryEntry();
  }
}

function saveToHistoryEntry() {
  const { workspace } = state;
  const link = workspace === INITIAL_WORKSPACE ? null : encodeLink(workspace.levels[workspace.puzzle]);
  const address = link ?? getBaseUrl();
  if (saveSession((session) => history.replaceState(session, "", address))) return;
  history.replaceState(null, "", address);
  if (!link) update({ notice: { text: "This level is too large for the browser to keep over a reload." } });
}

/** @param {string} fragment */
export function openLink(fragment) {
  const level = decodeLink(fragment);
  if (level) openLevel(level);
  else update({ notice: { text: "That link is damaged or cut short, so its level was not opened.", isError: true } });
}

function openCurrentEntry() {
  if (history.state) openLevel(history.state.levels[history.state.puzzle]);
  else if (location.hash) openLink(location.hash);
}

const session = loadSession();
if (session) {
  const { past = [], future = [], ...workspace } = session;
  update({ workspace, past, future });
}
if (!history.state) openCurrentEntry();
// In a new session the link replaced no level, so clear the undo stack.
if (!session) update({ past: [] });

watch(() => [state.workspace], scheduleSave);
addEventListener("popstate", () => {
  openCurrentEntry();
  scheduleSave();
});
