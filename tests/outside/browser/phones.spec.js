import { createOpenMap, expect, test } from "./playground.js";

test.use({ hasTouch: true, isMobile: true, viewport: { width: 320, height: 568 } });

/** Starts each touch in order, then moves each from its first cell to its second. */
async function swipe(app, ...fingers) {
  const paths = await Promise.all(fingers.map((cells) => Promise.all(cells.map((cell) => app.getCellCenter(cell)))));
  const getTouchPoints = (part) =>
    paths.map(([from, to], id) => ({ id, x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part }));
  const devTools = await app.page.context().newCDPSession(app.page);
  const dispatchTouch = (type, touchPoints) => devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
  for (const finger of paths.keys()) await dispatchTouch("touchStart", getTouchPoints(0).slice(0, finger + 1));
  for (const part of [0.25, 0.5, 0.75, 1]) await dispatchTouch("touchMove", getTouchPoints(part));
  await dispatchTouch("touchEnd", []);
}

test("a swipe over the board scrolls the page, and paints nothing", async ({ app, page }) => {
  await app.open("box-delivery", createOpenMap(8));
  await swipe(app, [
    [7, 3],
    [0, 3],
  ]);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  await expect(app.getButton("Undo")).toBeDisabled();
});

test("a swipe paints once a brush is chosen", async ({ app }) => {
  await app.open("box-delivery", ["211", "111", "113"]);
  await app.getButton("Hole").tap();
  await swipe(app, [
    [2, 1],
    [0, 1],
  ]);
  await app.expectRows(["201", "101", "103"]);
});

for (const tool of ["Pan", "Hole"]) {
  test(`a pinch zooms and paints nothing, with the ${tool} tool`, async ({ app }) => {
    await app.open("box-delivery", createOpenMap(20));
    await app.getButton(tool).tap();
    const { cellSize } = await app.getView();
    await swipe(
      app,
      [
        [8, 8],
        [2, 2],
      ],
      [
        [12, 12],
        [18, 18],
      ],
    );
    await expect.poll(async () => (await app.getView()).cellSize).toBeGreaterThan(3 * cellSize);
    await expect(app.getButton("Undo")).toBeDisabled();
    await app.expectVerdict(/^Solved/);
  });
}

for (const [width, height] of [
  [320, 568],
  [480, 320],
  [568, 320],
  [844, 390],
  [768, 1024],
]) {
  test(`the objective, the board, its controls and the verdict fit in ${width}×${height}`, async ({ app, page }) => {
    await page.setViewportSize({ width, height });
    await app.visit();
    const expectInView = async (...buttons) => {
      for (const part of [
        page.locator("#objective"),
        app.board,
        app.headline,
        app.detail,
        ...buttons.map((name) => app.getButton(name)),
      ]) {
        await expect(part).toBeInViewport({ ratio: 0.99 });
      }
      expect(await page.evaluate(() => [document.documentElement.scrollWidth, scrollY])).toEqual([width, 0]);
    };
    await expectInView("Goal", "Undo", "Watch", "Fit");
    for (const name of ["Play", "Right"]) await app.getButton(name).tap();
    await app.expectVerdict("1 move");
    await expectInView("Left", "Up", "Down", "Right", "Restart");
  });
}

test("picking an example brings the board into view", async ({ app }) => {
  await app.visit();
  await app.getButton("Copy moves").scrollIntoViewIfNeeded();
  await expect(app.headline).not.toBeInViewport();
  await app.getButton("Too wide a gap").tap();
  await app.expectVerdict("Unsolvable");
  for (const part of [app.board, app.headline]) await expect(part).toBeInViewport({ ratio: 0.99 });
});

test("descriptions in the API docs use the viewport's width", async ({ app }) => {
  await app.page.goto("docs/");
  expect((await app.page.locator(".opblock-tag small").first().boundingBox()).width).toBeGreaterThan(250);
});
