// Encodes a level as a link. The format in docs/playground.md is stable: every version must decode.

/** @import { Level } from "./api.js" */
import { MAX_INTEGER } from "./api.js";
import { parseDrawing } from "./grid.js";
import { PUZZLES } from "./puzzles.js";

/** The maximum URL length is 1 MiB in Firefox and 2 MiB in Chromium. */
const MAX_LINK_LENGTH = 1_000_000;

/** @returns {string} The page's URL without the fragment. */
export function getBaseUrl() {
  return location.href.split("#")[0];
}

/**
 * The level is in the fragment, which is not sent to the server and so is exempt from its header limit.
 * @param {Level} level
 * @returns {string | null} Null if the link would be too long for a browser.
 */
export function encodeLink({ puzzle, rows, limit }) {
  const grid = rows.join("\n");
  if (grid.length > MAX_LINK_LENGTH) return null;
  const fields = new URLSearchParams({ puzzle, limit: String(limit ?? ""), length: String(grid.length), grid });
  const link = `${getBaseUrl()}#${fields}`;
  return link.length > MAX_LINK_LENGTH ? null : link;
}

/**
 * @param {string} fragment
 * @returns {Level | null} Null if the link is malformed or truncated. The grid is not validated.
 */
export function decodeLink(fragment) {
  const { puzzle, limit = "", length, grid } = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  if (!Object.hasOwn(PUZZLES, puzzle) || !/^\d*$/.test(limit) || grid === undefined) return null;
  if (length !== undefined && Number(length) !== grid.length) return null;
  return { puzzle, rows: parseDrawing(grid), limit: limit ? Math.min(Number(limit), MAX_INTEGER) : null };
}
