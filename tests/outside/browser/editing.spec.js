import { expect, test } from "./playground.js";

const ROWS = ["2111", "0030"];

test("undo and redo cover every kind of change, a step each", async ({ app }) => {
  await app.open("box-delivery", ROWS);
  await expect(app.getButton("Undo")).toBeDisabled();
  const changes = [
    [() => app.drag([0, 1], [0, 2], [0, 3]), ["2000", "0030"]],
    [() => app.submitField("Columns", 3), ["200", "003"]],
    [() => app.paste("213\n111\n"), ["213", "111"]],
    [() => app.click("Too wide a gap"), ["11110001111", "21110001113", "11110001111"]],
    [() => app.openFile("1 4\n#oo.\n"), ["#oo."]],
    [() => app.click("New"), ["########", "#o.....#", "#.......", "#......#", "#o.....#", "########"]],
  ];
  for (const [change, rows] of changes) {
    await change();
    await app.expectRows(rows);
  }
  const levels = [ROWS, ...changes.map(([, rows]) => rows)];
  for (const rows of levels.slice(0, -1).reverse()) {
    await app.press("Control+z");
    await app.expectRows(rows);
  }
  await app.expectSelected("Box Delivery");
  for (const rows of levels.slice(1)) {
    await app.click("Redo");
    await app.expectRows(rows);
  }
  await app.click("Undo");
  await app.expectRows(["#oo."]);
  await app.press("Control+Shift+z");
  await expect(app.getButton("Redo")).toBeDisabled();
});

test("shrinking and growing a grid restores the cropped cells", async ({ app }) => {
  await app.open("box-delivery", ["2103", "0030"]);
  await app.getField("Columns").press("ArrowDown");
  await app.expectRows(["210", "003"]);
  await app.press("ArrowUp", "ArrowUp");
  await app.expectRows(["21031", "00301"]);
});

test("cropped cells are restored after a stroke, a switch of puzzle, an undo and a reload", async ({ app, page }) => {
  await app.open("box-delivery", ["2103", "0130", "0001"]);
  await app.submitField("Columns", 2);
  await app.submitField("Rows", 2);
  await app.drag([0, 1]);
  await app.drag([1, 1]);
  await app.click("Undo", "Two Coins", "Box Delivery");
  await app.expectRows(["20", "01"]);
  await page.reload();
  await app.submitField("Columns", 5);
  await app.submitField("Rows", 3);
  await app.expectRows(["20031", "01301", "00011"]);
});

test("a cropped piece is restored only if it is still missing", async ({ app }) => {
  await app.open("two-coins", ["#..oo"]);
  await app.submitField("Columns", 3);
  await app.click("Coin");
  await app.drag([0, 1]);
  await app.submitField("Columns", 5);
  await app.expectRows(["#o.o."]);
});

test("Ctrl+Z in a field undoes only that field's text", async ({ app }) => {
  await app.open("box-delivery", ROWS);
  await app.drag([0, 1]);
  await app.getField("Columns").selectText();
  await app.press("5", "Enter");
  await app.getField("with moves").selectText();
  await app.press("7", "Control+z");
  await expect(app.getField("with moves")).toHaveValue("15");
  await app.press("Control+z", "Control+z");
  await app.expectRows(["20111", "00301"]);
  await expect(app.getButton("Redo")).toBeDisabled();
});

test("Ctrl+Z undoes the stroke, and leaves the size that was typed before it", async ({ app }) => {
  await app.open("box-delivery", ROWS);
  await app.getField("Columns").selectText();
  await app.press("5", "Enter");
  await app.drag([0, 1]);
  await app.expectRows(["20111", "00301"]);
  await app.press("Control+z");
  await app.drag([0, 2]);
  await app.expectRows(["21011", "00301"]);
});

test("a size that is undone while it is typed, or is out of range, changes nothing", async ({ app }) => {
  await app.open("box-delivery", ROWS);
  await app.drag([0, 1]);
  await app.getField("Columns").fill("2");
  await app.press("Control+z");
  await app.submitField("Rows", 0);
  await app.board.focus();
  await app.expectRows(["2011", "0030"]);
});

test("dragging a piece does not change the cells that it crosses", async ({ app }) => {
  await app.open("box-delivery", ["2031", "1111"]);
  await app.drag([0, 0], [0, 1], [0, 2], [0, 3]);
  await app.expectRows(["1032", "1111"]);

  await app.open("two-coins", ["o#o..", "#####"]);
  await app.click("Coin");
  await app.drag([0, 0], [0, 1], [0, 2], [0, 3]);
  await app.expectRows([".#oo.", "#####"]);
  await app.drag([1, 4]);
  await app.expectRows([".#o..", "####o"]);
});

test("a size applies on each keystroke, is one undo step, and does not merge with the next stroke", async ({ app }) => {
  await app.open("box-delivery", ROWS);
  await app.getField("Columns").selectText();
  await app.press("1", "0");
  await app.drag([0, 9]);
  await app.expectRows(["2111111110", "0030111111"]);
  await app.click("Undo", "Undo");
  await app.expectRows(ROWS);
  await expect(app.getButton("Undo")).toBeDisabled();
});

test("a piece can be dragged from where it is drawn, and a tap rewinds it", async ({ app, page }) => {
  await app.open("box-delivery", ["2111", "1131"]);
  await app.expectVerdict("Solved in 2 moves");
  await page.getByRole("slider").press("End");
  await app.drag([1, 2]);
  await expect(app.step).toHaveText("0 / 2");
  await page.getByRole("slider").press("End");
  await app.drag([1, 1], [1, 0]);
  await app.expectRows(["1111", "2131"]);

  await app.open("two-coins", ["######", "#o....", "#..o.."]);
  await app.expectVerdict("Solved in 1 move");
  await page.getByRole("slider").press("End");
  await app.drag([2, 1], [2, 2]);
  await app.expectRows(["######", "#.....", "#.oo.."]);
});

test("a drag on the goal moves the goal, even when playback has ended with the box on it", async ({ app, page }) => {
  await app.open("box-delivery", ["2111", "1131"]);
  await page.getByRole("slider").press("End");
  await expect(app.step).toHaveText("2 / 2");
  await app.drag([1, 2], [1, 1], [1, 0]);
  await app.expectRows(["2111", "3111"]);
});

test("a goal can be dragged, and a tap paints over it", async ({ app }) => {
  await app.open("box-delivery", ["2013", "1113"]);
  await app.drag([0, 3], [0, 2], [0, 1], [1, 1]);
  await app.expectRows(["2011", "1313"]);
  await app.drag([1, 3]);
  await app.expectRows(["2011", "1310"]);
});

test("a drag never overwrites a wall, a hole, a goal or a piece", async ({ app }) => {
  await app.open("box-delivery", ["21031"]);
  await app.drag([0, 0], [0, 1], [0, 2], [0, 3]);
  await app.expectRows(["12031"]);
  await app.drag([0, 3], [0, 2], [0, 1]);
  await app.drag([0, 1], [0, 4]);
  await app.expectRows(["11032"]);

  await app.open("two-coins", ["o.#o"]);
  await app.click("Coin");
  await app.drag([0, 0], [0, 1], [0, 2], [0, 3]);
  await app.expectRows([".o#o"]);
});

test("the keyboard paints", async ({ app }) => {
  await app.open("box-delivery", ["21113"]);
  await app.click("Goal");
  await app.press("Tab", "ArrowRight", "Space");
  await expect(app.cursor).toHaveText("Row 0, column 1: goal");
  await app.expectVerdict("Solved in 1 move");
});

test("each puzzle keeps its drawing while the other is shown", async ({ app }) => {
  await app.open("box-delivery", ROWS);
  await app.click("Two Coins");
  await app.expectVerdict("Solved in 9 moves");
  await app.click("Box Delivery");
  await app.expectRows(ROWS);
});

test("a cell that the API rejects is highlighted, and can be painted over", async ({ app }) => {
  await app.open("box-delivery", ["2111", "0032"]);
  await app.expectVerdict("Not a valid grid", /row 1, column 3/);
  expect(await app.getColor([1, 3.5])).toEqual([0xf2, 0x33, 0x3b]);
  await app.drag([1, 3]);
  await app.expectVerdict("Solved in 2 moves");
});
