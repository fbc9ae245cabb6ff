import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createOpenMap, expect, test } from "./playground.js";

const COMMAND = process.env.GRIDSTEP ?? fileURLToPath(new URL("../../../target/release/gridstep", import.meta.url));

// Users have stored files in these formats. Append to the list, and never change an entry.
const STABLE_FILES = [
  ['{\n  "grid": [\n    "2111",\n    "0030"\n  ],\n  "max_steps": 7\n}\n', ["2111", "0030"], "7"],
  ['{\n  "grid": [\n    "#oo."\n  ],\n  "max_steps": 2147483647\n}\n', ["#oo."], ""],
  ['{\n  "grid": [\n    "2113"\n  ],\n  "max_steps": 0\n}\n', ["2113"], "0"],
  ['{\n  "grid": [\n    "#o.",\n    "..."\n  ],\n  "max_steps": 10\n}\n', ["#o.", "..."], "10"],
  ['{\n  "grid": [\n    "21",\n    "0x22"\n  ],\n  "max_steps": 2147483647\n}\n', ["21", "0x22"], ""],
  ['{\n  "grid": [\n    ""\n  ],\n  "max_steps": 3\n}\n', [""], "3"],
];

test("every version of the file format opens without loss, and saves identically", async ({ app }) => {
  await app.visit();
  for (const [file, rows, limit] of STABLE_FILES) {
    await app.openFile(file);
    await app.expectRows(rows);
    await expect(app.getField("Move limit")).toHaveValue(limit);
    expect(readFileSync(await (await app.save()).path(), "utf8")).toBe(file);
  }
});

for (const [puzzle, rows, limit, steps] of [
  ["two-coins", ["#oo..........."], "", 12],
  ["two-coins", ["#oo."], "1", null],
  ["box-delivery", createOpenMap(500), "500", 500],
]) {
  const name = `${puzzle}-${rows.length}x${rows[0].length}.json`;
  test(`the API, the command and Open agree on ${name}`, async ({ app, request }) => {
    await app.open(puzzle, rows, limit);
    const download = await app.save();
    expect(download.suggestedFilename()).toBe(name);
    const path = await download.path();
    const data = readFileSync(path);
    expect((await (await request.post(puzzle, { data })).json()).steps).toBe(steps);
    expect(JSON.parse(execFileSync(COMMAND, ["solve", puzzle, "--json", path])).steps).toBe(steps);

    await app.click("New", puzzle === "two-coins" ? "Box Delivery" : "Two Coins");
    await app.openFile(data);
    await app.expectRows(rows);
    await expect(app.getField("Move limit")).toHaveValue(limit);
    await app.expectVerdict(steps ? `Solved in ${steps} moves` : "Over the limit");
  });
}

test("an unfinished drawing saves, and opens under its own puzzle, while the server is unreachable", async ({
  app,
  page,
}) => {
  await page.route("**/{box-delivery,two-coins}{,?*}", (route) => route.abort());
  await app.open("two-coins", ["#o.", "..."], 4);
  const file = readFileSync(await (await app.save()).path());
  await app.click("New", "Box Delivery");
  await app.openFile(file);
  await app.expectRows(["#o.", "..."]);
  await app.expectSelected("Two Coins");
  await expect(app.getField("Move limit")).toHaveValue("4");
  await page.unrouteAll();
  await app.expectVerdict("Not a valid grid");
});

test("a file that was saved from a link with CRLF and a final line break opens", async ({ app }) => {
  await app.visit();
  await app.openFile(JSON.stringify({ grid: ["2111\r", "0030\r", ""], max_steps: 7 }));
  await app.expectRows(["2111", "0030"]);
});

test("Ctrl+C on the board copies the grid", async ({ app, page }) => {
  await app.open("box-delivery", ["2111", "0030"]);
  await app.board.press("ControlOrMeta+c");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("2111\n0030\n");
});
