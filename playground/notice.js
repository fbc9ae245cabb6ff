// A toast for messages other than the verdict, such as a rejected file. It is an overlay, so it causes no layout shift.

import { getElement, getTypedElement, onClick, setShown, setText } from "./dom.js";
import { state, update, watch } from "./state.js";

/** A brief notice lasts long enough to read. */
const BRIEF_DURATION_MS = { base: 2000, perCharacter: 50 };

const copyField = getTypedElement("text-to-copy", HTMLTextAreaElement);
let timer = 0;

export function dismissNotice() {
  state.notice?.onDismiss?.();
  update({ notice: null });
}

onClick("dismiss", dismissNotice);

watch(
  () => [state.notice],
  () => {
    const { text = "", isError = false, isBrief = false, textToCopy = "" } = state.notice ?? {};
    setShown("notice", text !== "");
    setText("notice-text", text);
    getElement("notice").classList.toggle("error", isError);
    setShown(copyField, textToCopy !== "");
    copyField.value = textToCopy;
    if (textToCopy) {
      copyField.focus();
      copyField.select();
    }
    clearTimeout(timer);
    if (isBrief)
      timer = setTimeout(dismissNotice, BRIEF_DURATION_MS.base + BRIEF_DURATION_MS.perCharacter * text.length);
  },
);
