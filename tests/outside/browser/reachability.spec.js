import { createOpenMap, expect, test } from "./playground.js";

const FADED_OPACITY = 0.4;

test("unreachable cells are faded in Draw mode, and update after each edit", async ({ app }) => {
  await app.open("box-delivery", ["2113", "0000", "0110"]);
  await expect(app.cursor).toHaveText("2 faded cells are out of reach");
  expect([await app.getOpacity([0, 1]), await app.getOpacity([2, 1])]).toEqual([1, FADED_OPACITY]);
  await app.hover([2, 1]);
  await expect(app.cursor).toHaveText("Row 2, column 1: ground, out of reach");
  await app.drag([2, 1]);
  await app.getButton("Play").hover();
  await expect(app.cursor).toHaveText("1 faded cell is out of reach");
  await app.click("Play");
  expect(await app.getOpacity([2, 2])).toBe(1);
});

test("unreachable cells are faded for Two Coins, and in the overview", async ({ app }) => {
  await app.open("two-coins", ["#oo.", "####", "#..#"]);
  await expect(app.cursor).toHaveText("2 faded cells are out of reach");
  await app.open("box-delivery", ["2113".padEnd(80, "0"), ...Array(9).fill("0".repeat(80)), "1".repeat(80)]);
  await expect(app.cursor).toHaveText("80 faded cells are out of reach");
  expect(await app.getOpacity([10, 40])).toBe(FADED_OPACITY);
});

/** Returns an empty board with two coins, and one cell that walls enclose. */
function createBoardWithEnclosedCell(size) {
  const rows = [".#", "#.", "", "....o.#.o"].map((row) => row.padEnd(size, "."));
  return [...rows, ...Array(size - rows.length).fill(".".repeat(size))];
}

test("unreachable cells are found on a 64×64 board and on a 500×500 map", async ({ app }) => {
  await app.open("two-coins", createBoardWithEnclosedCell(64));
  await expect(app.cursor).toHaveText(/^\d+ faded cells? (is|are) out of reach$/);
  expect([await app.getOpacity([0, 0]), await app.getOpacity([40, 40])]).toEqual([FADED_OPACITY, 1]);
  await app.open("box-delivery", [
    ...createOpenMap(500).slice(0, 495),
    ...Array(4).fill("0".repeat(500)),
    "3".repeat(500),
  ]);
  await expect(app.cursor).toHaveText("500 faded cells are out of reach");
});

test("a level that is too large to check shows a message, and keeps its verdict", async ({ app }) => {
  await app.open("two-coins", createBoardWithEnclosedCell(65));
  await expect(app.cursor).toHaveText("Too large to check for cells out of reach");
  await app.expectVerdict(/^Solved/);
  await expect(app.getButton("Try again")).toBeHidden();
});
