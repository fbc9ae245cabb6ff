// The API client. The page implements no puzzle rules: every result comes from these requests.

/**
 * @typedef {{row: number, column: number}} Cell
 * @typedef {{puzzle: string, rows: string[], limit: number | null, uncroppedRows?: string[]}} Level
 *   `uncroppedRows` is the grid before a resize cropped it. Only its cells outside `rows` are current.
 * @typedef {{rows: number, columns: number, steps: number | null}} GenerateRequest
 * @typedef {{outcome: "solved" | "fell" | "in_progress", positions: Cell[][]}} Route
 * @typedef {Route & {steps: number, hint?: Solution}} Replay
 * @typedef {{index: number, betterMove: string}} Mistake
 * @typedef {object} Solution
 * @property {"solved" | "unsolvable" | "limit_reached"} status
 * @property {number | null} steps
 * @property {string} [moves]
 * @property {number} [solution_count]
 * @property {number} [stepsWithoutLimit] With `limit_reached`, the length of the shortest solution, if it is known.
 */

export const MAX_MOVES_WITH_POSITIONS = 100_000;
/** As `max_steps` it means no limit. As `solution_count` it means that the count saturated. */
export const MAX_INTEGER = 2 ** 31 - 1;

/** By default the server queues a request for up to 10 s and runs it for up to 10 s. The rest is for latency. */
const TIMEOUT_MS = 25_000;
/** The timeout grows with the size of a body, to allow its transfer at this rate. */
const MIN_BYTES_PER_MS = 100;

/** A failed request. `message` is a sentence to show to the user. */
export class Problem extends Error {
  /**
   * @param {{detail: string, code?: string, puzzle?: string, nearest_steps?: number} & Partial<Cell>} problem
   *   Only the API sets `code`. `puzzle` is set if the rejected grid belongs to the other puzzle.
   * @param {boolean} isTransient Whether the server is unreachable or overloaded, so that `LatestTask` retries.
   */
  constructor({ detail, code, puzzle, nearest_steps: nearestSteps, row, column }, isTransient = false) {
    super(`${detail.charAt(0).toUpperCase()}${detail.slice(1)}.${isTransient ? " The page will keep trying." : ""}`);
    this.code = code;
    this.puzzle = puzzle;
    this.nearestSteps = nearestSteps;
    this.location = { row, column };
    this.isTransient = isTransient;
  }
}

/**
 * @param {Level} level
 * @returns {{grid: string[], max_steps: number}}
 */
export function toSolveRequest({ rows, limit }) {
  return { grid: rows, max_steps: limit ?? MAX_INTEGER };
}

/**
 * @param {Level} level
 * @param {AbortSignal} signal
 * @returns {Promise<Solution>}
 */
export async function requestSolution(level, signal) {
  const request = { ...toSolveRequest(level), include_moves: true };
  /** @type {Solution} */
  const solution = await postRequest(level.puzzle, { ...request, include_solution_count: true }, signal).catch(
    (error) => {
      // Counting has a lower size limit than solving.
      if (error.code !== "too_large") throw error;
      return postRequest(level.puzzle, request, signal);
    },
  );
  if (solution.status !== "limit_reached") return solution;
  // `limit_reached` does not say whether a longer solution exists, so solve again without the limit.
  const unlimitedRequest = toSolveRequest({ ...level, limit: null });
  const unlimited = await postRequest(level.puzzle, unlimitedRequest, signal).catch(ignorePermanentProblem);
  return unlimited?.status === "unsolvable" ? unlimited : { ...solution, stepsWithoutLimit: unlimited?.steps };
}

/**
 * @param {Level} level
 * @param {{moves: string, include_hint?: boolean}} options
 * @param {AbortSignal} signal
 * @returns {Promise<Replay>}
 */
export function requestReplay({ puzzle, rows }, options, signal) {
  return postRequest(`${puzzle}/replay`, { grid: rows, include_positions: true, ...options }, signal);
}

/**
 * @param {Level} level
 * @param {string} moves
 * @param {AbortSignal} signal
 * @returns {Promise<Mistake | undefined>} Undefined if there is no mistake, or the server cannot grade the level.
 */
export async function requestFirstMistake({ puzzle, rows }, moves, signal) {
  const request = { grid: rows, attempts: [moves] };
  const grade = await postRequest(`${puzzle}/grade`, request, signal).catch(ignorePermanentProblem);
  const { first_mistake: index, better_move: betterMove } = grade?.results[0] ?? {};
  return betterMove && { index, betterMove };
}

/**
 * @param {Level} level
 * @param {AbortSignal} signal
 * @returns {Promise<string[]>} Rows with "1" for each cell that a reachable position covers, and "0" for the others.
 */
export async function requestReachableCells({ puzzle, rows }, signal) {
  return (await postRequest(`${puzzle}/reachable`, { grid: rows }, signal)).reachable;
}

/**
 * @param {string} puzzle
 * @param {GenerateRequest} request
 * @param {AbortSignal} signal
 * @returns {Promise<{grid: string[], steps: number}>}
 */
export function requestGeneratedLevel(puzzle, request, signal) {
  return postRequest(`${puzzle}/generate`, request, signal);
}

/**
 * Parses and validates a grid on the server, through a solve that `max_steps` 0 ends immediately.
 * @param {string} defaultPuzzle The puzzle to try first.
 * @param {object} request A text file, or the JSON fields of a solve, including `max_steps`.
 * @param {AbortSignal} signal
 * @returns {Promise<{puzzle: string, rows: string[]}>}
 */
export function requestParsedGrid(defaultPuzzle, request, signal) {
  const parseAs = async (/** @type {string} */ puzzle) => {
    const { grid } = await (request instanceof Blob
      ? postRequest(`${puzzle}?include_grid=true&max_steps=0`, request, signal)
      : postRequest(puzzle, { ...request, include_grid: true }, signal));
    return { puzzle, rows: grid };
  };
  return parseAs(defaultPuzzle).catch((error) => (error.puzzle ? parseAs(error.puzzle) : Promise.reject(error)));
}

/**
 * The rejection handler of a request whose result is optional.
 * @param {unknown} error
 */
function ignorePermanentProblem(error) {
  if (!(error instanceof Problem) || error.isTransient) throw error;
}

/**
 * @param {string} path
 * @param {object} request Fields to send as JSON, or a file.
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 */
async function postRequest(path, request, signal) {
  const { status, text } = await fetchText(path, request instanceof Blob ? request : JSON.stringify(request), signal);
  const json = await new Response(text).json().catch(() => null);
  signal.throwIfAborted();
  if (json && status === 200) return json;
  if (typeof json?.code === "string" && typeof json.detail === "string") throw new Problem(json, status === 503);
  // The response came from an intermediary, such as a proxy.
  throw new Problem({ detail: `the request got HTTP ${status}, and no answer` }, status === 429 || status >= 500);
}

/**
 * Posts `body` and reads the response, each under its own timeout.
 * @param {string} path
 * @param {Blob | string} body A text file, or JSON.
 * @param {AbortSignal} signal
 * @returns {Promise<{status: number, text: string}>}
 */
async function fetchText(path, body, signal) {
  const isFile = body instanceof Blob;
  const headers = { "Content-Type": isFile ? "text/plain" : "application/json" };
  const timeout = new AbortController();
  const options = { method: "POST", headers, body, signal: AbortSignal.any([signal, timeout.signal]) };
  const startTimer = (/** @type {number} */ byteCount) =>
    setTimeout(() => timeout.abort(), TIMEOUT_MS + byteCount / MIN_BYTES_PER_MS);
  let timer = startTimer(isFile ? body.size : body.length);
  try {
    const response = await fetch(path, options);
    clearTimeout(timer);
    timer = startTimer(Number(response.headers.get("Content-Length")));
    return { status: response.status, text: await response.text() };
  } catch {
    signal.throwIfAborted();
    const detail = timeout.signal.aborted ? "the server did not answer in time" : "the server cannot be reached";
    throw new Problem({ detail }, true);
  } finally {
    clearTimeout(timer);
  }
}
