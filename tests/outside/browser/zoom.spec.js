import { createOpenMap, expect, test } from "./playground.js";

test("one cell of a 500×500 map can be found and changed", async ({ app, page }) => {
  const rows = createOpenMap(500);
  await app.open("box-delivery", rows);
  await app.hover([321, 123]);
  await page.mouse.wheel(0, -1200);
  await expect.poll(async () => (await app.getView()).cellSize).toBeGreaterThan(12);
  await expect(app.cursor).toHaveText(/^Row 32\d, column 12\d: ground$/);
  await app.drag([321, 123]);
  await expect(app.cursor).toHaveText("Row 321, column 123: hole");
  await app.expectRows(rows.with(321, `${"1".repeat(123)}0${"1".repeat(376)}`));
  expect(await app.getColor([321, 124])).toEqual([0xef, 0xe7, 0xd3]);
  expect(await app.getColor([321, 123])).not.toEqual([0xef, 0xe7, 0xd3]);
});

test("the overview distinguishes walls from the space outside the board", async ({ app }) => {
  await app.open("two-coins", ["#oo".padEnd(40, "."), ...Array(39).fill("#".repeat(40))]);
  expect((await app.getView()).cellSize).toBeLessThan(12);
  expect(await app.getPixel([20, 0])).toEqual([0x66, 0x73, 0x9a, 0xff]);
  expect(await app.getOpacity([20, -1])).toBe(0);
});

test("the Pan tool pans without painting, and Fit resets the view", async ({ app }) => {
  await app.open("box-delivery", createOpenMap(100));
  const fitView = await app.getView();
  await app.click("Zoom in", "Zoom in", "Pan");
  const destination = await app.getCellCenter([45, 40]);
  await app.drag([50, 50], [45, 40]);
  const { x, y } = await app.getCellCenter([50, 50]);
  expect(Math.hypot(x - destination.x, y - destination.y)).toBeLessThan(2);
  await expect(app.getButton("Undo")).toBeDisabled();
  await app.click("Fit");
  expect(await app.getView()).toEqual(fitView);
});

test("a zoomed view follows the keyboard's cursor and the box", async ({ app, page }) => {
  await app.open("box-delivery", createOpenMap(100));
  await app.board.press("+");
  await app.press("+", "+", ...Array(6).fill("Shift+ArrowDown"));
  await expect(app.cursor).toHaveText("Row 60, column 0: ground");
  expect([await app.isInView([60, 0]), await app.isInView([99, 99])]).toEqual([true, false]);
  await page.getByRole("slider").press("End");
  expect(await app.isInView([99, 99])).toBe(true);
});

test("a late solution does not autoplay after the user has zoomed in", async ({ app, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await app.visit();
  const { intercepted } = await app.interceptRequest("box-delivery");
  await page.goto(`./#puzzle=box-delivery&grid=${createOpenMap(100).join("%0A")}`);
  const route = await intercepted;
  await app.click("Zoom in", "Zoom in");
  const view = await app.getView();
  await route.continue();
  await app.expectVerdict(/^Solved/);
  expect(await app.page.locator("#run").textContent()).toBe("Watch");
  expect(await app.getView()).toEqual(view);
});

test("a zoomed view pans to the piece when a game starts or restarts", async ({ app }) => {
  await app.open("box-delivery", createOpenMap(100));
  await app.click("Zoom in", "Zoom in", "Zoom in");
  expect(await app.isInView([0, 0])).toBe(false);
  await app.click("Play");
  expect(await app.isInView([0, 0])).toBe(true);
  await app.press(...Array(20).fill("ArrowDown"));
  await app.expectVerdict("20 moves");
  await expect.poll(() => app.isInView([40, 0])).toBe(true);
  expect(await app.isInView([0, 0])).toBe(false);
  await app.click("Restart");
  await expect.poll(() => app.isInView([0, 0])).toBe(true);
});
