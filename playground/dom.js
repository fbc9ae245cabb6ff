/** @typedef {string | HTMLElement} Target An element, or its id. */

export const canvas = getTypedElement("board", HTMLCanvasElement);

/**
 * @template {HTMLElement} T
 * @param {Target} target
 * @param {new () => T} type
 * @returns {T}
 */
export function getTypedElement(target, type) {
  const element = typeof target === "string" ? document.getElementById(target) : target;
  if (!(element instanceof type)) throw new Error(`the page has no #${target}`);
  return element;
}

/**
 * @param {Target} target
 * @returns {HTMLElement}
 */
export function getElement(target) {
  return getTypedElement(target, HTMLElement);
}

/**
 * @param {Target} group
 * @returns {HTMLButtonElement[]}
 */
export function getButtons(group) {
  return [...getElement(group).querySelectorAll("button")];
}

/**
 * @param {Target} button
 * @param {() => void} action
 */
export function onClick(button, action) {
  getElement(button).addEventListener("click", () => {
    if (getElement(button).ariaDisabled !== "true") action();
  });
}

/**
 * Unlike the `disabled` attribute, this lets a button keep the focus.
 * @param {Target} button
 * @param {boolean} isEnabled
 */
export function setEnabled(button, isEnabled) {
  getElement(button).ariaDisabled = String(!isEnabled);
}

/**
 * Hiding the focused element moves the focus to its parent, where a repeated Enter or Space activates nothing.
 * @param {Target} target
 * @param {boolean} isShown
 */
export function setShown(target, isShown) {
  const element = getElement(target);
  if (!isShown && element.parentElement && element.contains(document.activeElement)) {
    element.parentElement.tabIndex = -1;
    element.parentElement.focus({ preventScroll: true });
  }
  element.hidden = !isShown;
}

/**
 * Skips an unchanged `text`, so that a screen reader does not repeat it.
 * @param {Target} target
 * @param {string} text
 */
export function setText(target, text) {
  if (getElement(target).textContent !== text) getElement(target).textContent = text;
}
