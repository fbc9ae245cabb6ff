// Pointer input on the board. A single pointer with a brush draws a stroke; other gestures pan and zoom.

/** @import { Point } from "./camera.js" */
import { getCellAt, isZoomed, moveCamera } from "./camera.js";
import { setCursor } from "./cursor.js";
import { canvas } from "./dom.js";
import { beginStroke, cancelStroke, endStroke, extendStroke, isStroking } from "./stroke.js";

/** The `deltaY` that doubles the zoom. A touchpad pinch fires small wheel events with `ctrlKey` set. */
const WHEEL_PIXELS = { scroll: 240, pinch: 80 };

/** @type {Map<number, Point>} */
const activePointers = new Map();

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
function getEventPoint({ clientX, clientY }) {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/** @returns {Point & {distance: number}} The midpoint of the active pointers, and their distance. */
function getGesture() {
  const [a, b = a] = activePointers.values();
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, distance: Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1) };
}

canvas.addEventListener("pointerdown", (event) => {
  const point = getEventPoint(event);
  canvas.setPointerCapture(event.pointerId);
  activePointers.set(event.pointerId, point);
  setCursor(getCellAt(point));
  if (activePointers.size === 1 && event.button === 0) beginStroke(getCellAt(point));
  else cancelStroke();
});

canvas.addEventListener("pointermove", (event) => {
  const point = getEventPoint(event);
  if (activePointers.has(event.pointerId)) {
    const before = getGesture();
    activePointers.set(event.pointerId, point);
    if (isStroking()) extendStroke(getCellAt(point));
    else moveCamera(before, getGesture(), getGesture().distance / before.distance);
  }
  setCursor(getCellAt(point));
});

canvas.addEventListener("pointerup", (event) => {
  activePointers.delete(event.pointerId);
  endStroke();
});

canvas.addEventListener("pointercancel", (event) => {
  activePointers.delete(event.pointerId);
  cancelStroke();
});

canvas.addEventListener("pointerleave", (event) => {
  // Touch fires `pointerleave` on release. Keep the cursor then, so that its description can be read.
  if (event.pointerType === "mouse") setCursor(null);
});

canvas.addEventListener("wheel", (event) => {
  const isScrollingPage = event.deltaY >= 0 && !isZoomed() && !event.ctrlKey;
  if (isScrollingPage) return;
  event.preventDefault();
  const point = getEventPoint(event);
  moveCamera(point, point, 2 ** (-event.deltaY / WHEEL_PIXELS[event.ctrlKey ? "pinch" : "scroll"]));
});

// The right button pans.
canvas.addEventListener("contextmenu", (event) => event.preventDefault());
