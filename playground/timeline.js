// Animates the pieces along the route, and binds the playback controls.

import { clamp, isZoomed, panToCell } from "./camera.js";
import { getTypedElement, onClick, setEnabled, setText } from "./dom.js";
import { isSameCell } from "./grid.js";
import { getPositions, getRoute, state, update, watch } from "./state.js";

const MOVES_PER_SECOND = { playback: 3.2, stepping: 6.4 };
/** A long animation speeds up to finish within this duration. */
const MAX_DURATION_SECONDS = { playback: 20, stepping: 0.4 };

const slider = getTypedElement("slider", HTMLInputElement);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** The step at which the current animation ends. */
let targetStep = 0;
let frameId = 0;

const getLastStep = () => (getRoute()?.positions.length ?? 1) - 1;
const getCurrentStep = () => Math.min(Math.round(state.time), getLastStep());

/**
 * Returns `state.time` for `step`. A finished game's last step includes one unit for the fall.
 * @param {number} step
 * @returns {number}
 */
function getEndTime(step) {
  return step > 0 && step === getLastStep() && getRoute()?.outcome !== "in_progress" ? step + 1 : step;
}

/** @param {number} step */
export function jumpTo(step) {
  cancelAnimationFrame(frameId);
  targetStep = step;
  update({ time: getEndTime(step), isAnimating: false });
}

/**
 * @param {number} step
 * @param {"playback" | "stepping"} speed
 */
function animateTo(step, speed) {
  cancelAnimationFrame(frameId);
  targetStep = clamp(step, 0, getLastStep());
  const [from, to, startTime] = [state.time, getEndTime(targetStep), performance.now()];
  const seconds = Math.min(Math.abs(to - from) / MOVES_PER_SECOND[speed], MAX_DURATION_SECONDS[speed]);
  const advanceFrame = () => {
    const elapsed = (performance.now() - startTime) / 1000;
    if (elapsed >= seconds) return jumpTo(targetStep);
    frameId = requestAnimationFrame(advanceFrame);
    const time = from + ((to - from) * elapsed) / seconds;
    update({ time: reducedMotion.matches ? Math.round(time) : time, isAnimating: speed === "playback" });
  };
  advanceFrame();
}

/** @param {number} steps */
function stepBy(steps) {
  animateTo((state.isAnimating ? getCurrentStep() : targetStep) + steps, "stepping");
}

function pausePlayback() {
  if (state.isAnimating) stepBy(0);
}

function startPlayback() {
  if (targetStep === getLastStep()) jumpTo(0);
  animateTo(getLastStep(), "playback");
}

function resetTimeline() {
  if (state.mode === "play") {
    if (state.time > getLastStep()) jumpTo(getLastStep());
    else animateTo(getLastStep(), "stepping");
    return;
  }
  jumpTo(0);
  if (getRoute() && state.shouldAutoplay) {
    update({ shouldAutoplay: false });
    // Skip autoplay if the user zoomed in while the solve was pending, since it would pan the view.
    if (!reducedMotion.matches && !isZoomed()) startPlayback();
  }
}

/** Keeps a moving piece in view on a zoomed board. */
function followPieces() {
  // In Draw mode every edit rewinds the route, and the view must stay on the edit.
  if (state.mode === "draw" && !getRoute()) return;
  const positions = getPositions();
  const [before, now] = [positions[Math.max(getCurrentStep() - 1, 0)], positions[getCurrentStep()]];
  // A wall may block one coin, so follow the one that moved.
  const moving = now.find((cell) => !before.some((old) => isSameCell(old, cell))) ?? now[0];
  if (moving) panToCell(moving);
}

onClick("run", () => (state.isAnimating ? pausePlayback() : startPlayback()));
onClick("back", () => stepBy(-1));
onClick("forward", () => stepBy(1));
slider.addEventListener("input", () => jumpTo(slider.valueAsNumber));

watch(() => [getRoute(), state.mode], resetTimeline);
watch(() => [getCurrentStep()], followPieces);
watch(
  () => [state.mode],
  () => state.mode === "play" && followPieces(),
);
// Otherwise `followPieces` would pan away from the zoom target.
watch(() => [state.camera.cellSize], pausePlayback);
watch(
  () => [getCurrentStep(), getLastStep(), state.isAnimating],
  () => {
    Object.assign(slider, { max: getLastStep(), value: getCurrentStep() });
    setText("step", `${getCurrentStep()} / ${getLastStep()}`);
    setText("run", state.isAnimating ? "Pause" : "Watch");
    for (const button of ["run", "back", "forward"]) setEnabled(button, getLastStep() > 0);
  },
);
