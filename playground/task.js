// The cancellation and retry policy of every request that the page makes.

import { Problem } from "./api.js";

const RETRY_INTERVAL_MS = 3000;

/** Runs one task at a time. Each aborts the previous one, so a stale response is never applied. */
export class LatestTask {
  #controller = new AbortController();
  #timer = 0;

  cancel() {
    this.#controller.abort();
    clearTimeout(this.#timer);
  }

  /**
   * Runs `task` after `delayMs`. After a transient problem, runs it again until it completes or is canceled.
   * @param {(signal: AbortSignal) => Promise<void>} task
   * @param {(problem: Problem) => void} onProblem Called after every failed attempt.
   * @param {number} delayMs
   */
  async run(task, onProblem, delayMs = 0) {
    this.cancel();
    if (delayMs > 0) {
      this.#timer = setTimeout(() => this.run(task, onProblem), delayMs);
      return;
    }
    const { signal } = (this.#controller = new AbortController());
    try {
      await task(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Problem)) throw error;
      if (error.isTransient) this.run(task, onProblem, RETRY_INTERVAL_MS);
      onProblem(error);
    }
  }
}
