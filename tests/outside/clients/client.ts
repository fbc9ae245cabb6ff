// Calls every operation through openapi-fetch, with the types that openapi-typescript generates.
import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { paths } from "./gridstep.js";

const client = createClient<paths>({ baseUrl: process.env.URL });
assert.equal((await client.GET("/healthz")).data?.status, "ok");

for (const [puzzle, grid, moves] of [
  ["/box-delivery", "2111 0030", "RD"],
  ["/two-coins", "#### #oo. ####", "RR"],
].map(([puzzle, rows, moves]) => [puzzle as "/box-delivery" | "/two-coins", rows.split(" "), moves] as const)) {
  const solution = await client.POST(puzzle, { body: { grid, include_moves: true, include_solution_count: true } });
  assert.deepEqual(solution.data, { status: "solved", steps: 2, moves, solution_count: 1 });

  const game = await client.POST(`${puzzle}/replay`, { body: { grid, moves: "R", include_hint: true } });
  assert.deepEqual([game.data?.outcome, game.data?.hint?.moves], ["in_progress", moves[1]]);

  const batch = await client.POST(`${puzzle}/batch`, { body: { puzzles: [{ grid, max_steps: 1 }, { grid: ["?"] }] } });
  const [limited, invalid] = batch.data?.results ?? [];
  assert.deepEqual([limited.solution?.steps, invalid.error?.code], [null, "invalid_grid"]);

  const level = (await client.POST(`${puzzle}/generate`, { body: { rows: 7, columns: 7, steps: 5, seed: 1 } })).data;
  assert.deepEqual([level?.grid.length, level?.moves.length, level?.seed], [7, 5, 1]);

  const pack = await client.POST(`${puzzle}/pack`, {
    body: { rows: 7, columns: 7, min_steps: 5, max_steps: 6, count: 2, seed: 1 },
  });
  assert.deepEqual([pack.data?.levels.map(({ steps }) => steps), pack.data?.seed], [[5, 6], 1]);

  const cells = await client.POST(`${puzzle}/reachable`, { body: { grid } });
  assert.equal(cells.data?.reachable[1], "0111");

  const grades = await client.POST(`${puzzle}/grade`, { body: { grid, attempts: [moves, "RLRR"] } });
  const [best, worse] = grades.data?.results ?? [];
  assert.deepEqual([best.verdict, worse.first_mistake, worse.better_move], ["shortest", 1, moves[1]]);

  const positions = (await client.POST(`${puzzle}/positions`, { body: { grid } })).data?.positions ?? [];
  assert.equal(positions[positions[0].next.right ?? 0].steps_left, 1);

  const { error } = await client.POST(puzzle, { body: { grid: [grid[0], "?"] } });
  assert.deepEqual([error?.status, error?.code, error?.row], [422, "invalid_grid", 1]);
}

console.log("the TypeScript client works");
