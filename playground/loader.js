// Loads a level asynchronously. An edit or a move cancels the load, so that it never overwrites newer changes.

/** @import { Level } from "./api.js" */
import { openLevel } from "./history.js";
import { getLevel, state, update, watch } from "./state.js";
import { LatestTask } from "./task.js";

const task = new LatestTask();
/** The pending load's `errorText`, or "" if no load is pending. */
let pendingErrorText = "";

/**
 * @param {(signal: AbortSignal) => Promise<Level>} fetchLevel
 * @param {{progressText: string, errorText: string}} messages
 */
export function loadLevel(fetchLevel, { progressText, errorText }) {
  pendingErrorText = errorText;
  update({ notice: { text: progressText, onDismiss: cancelLoad } });
  task.run(
    async (signal) => {
      const level = await fetchLevel(signal);
      pendingErrorText = "";
      openLevel(level);
    },
    ({ message, isTransient }) => {
      if (!isTransient) pendingErrorText = "";
      update({ notice: { text: `${errorText} ${message}`, isError: true, onDismiss: cancelLoad } });
    },
  );
}

function cancelLoad() {
  pendingErrorText = "";
  task.cancel();
}

watch(
  () => [getLevel(), state.game.requestedMoves],
  () => {
    if (!pendingErrorText) return;
    const text = `${pendingErrorText} It would have replaced newer work.`;
    cancelLoad();
    update({ notice: { text, isBrief: true } });
  },
);
