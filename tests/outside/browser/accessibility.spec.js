import { expect, test } from "./playground.js";

test("the selected puzzle is distinguishable in forced colors", async ({ app, page }) => {
  await page.emulateMedia({ forcedColors: "active" });
  await app.visit();
  const getTextColor = (name) => app.getButton(name).evaluate((button) => getComputedStyle(button).color);
  expect(await getTextColor("Box Delivery")).not.toBe(await getTextColor("Two Coins"));
});

test("a disabled button keeps the focus, and a hidden one passes it to its parent", async ({ app, page }) => {
  await app.open("two-coins", ["#oo."], 1);
  await app.getButton("Lift the limit").press("Enter");
  await app.expectVerdict("Solved in 2 moves");
  await expect(page.locator("#verdict")).toBeFocused();
  await app.getButton("Undo").press("Enter");
  await expect(app.getButton("Undo")).toBeDisabled();
  await expect(app.getButton("Undo")).toBeFocused();
});

for (const key of ["Enter", "Space"]) {
  test(`repeating ${key} on a button that hides itself paints nothing`, async ({ app }) => {
    await app.open("two-coins", [".oo."], 0);
    await app.openFile("hello\n");
    await expect(app.notice).toContainText("Could not open");
    for (const name of ["Dismiss", "Lift the limit"]) {
      await app.getButton(name).press(key);
      await expect(app.getButton(name)).toBeHidden();
      await app.press(key, key);
    }
    await app.expectVerdict("Solved in 2 moves");
    await app.expectRows([".oo."]);
  });
}

test("the board shrinks with the viewport's height", async ({ app, page }) => {
  await app.visit();
  await page.setViewportSize({ width: 1280, height: 560 });
  await expect(app.getButton("Watch")).toBeInViewport({ ratio: 1 });
});

test("no message shifts the side panel", async ({ app }) => {
  await app.visit();
  const expectedBox = await app.getButton("Copy moves").boundingBox();
  for (const name of ["The long way", "Too wide a gap", "Two Coins", "Far from the door", "Copy link", "Play"]) {
    await app.click(name);
    await expect(app.waiting).toBeHidden();
    expect(await app.getButton("Copy moves").boundingBox()).toEqual(expectedBox);
  }
});

for (const [width, height] of [
  [1280, 800],
  [320, 568],
  [480, 320],
]) {
  test(`at ${width}×${height} the verdict is not clipped, and a notice covers no tool`, async ({ app, page }) => {
    const verdict = page.locator("#verdict");
    await page.setViewportSize({ width, height });
    await app.visit();
    await app.click("Two Coins", "Far from the door");
    await app.expectVerdict("Over the limit");
    const [card, text] = [await verdict.boundingBox(), await app.detail.boundingBox()];
    expect(text.y + text.height).toBeLessThan(card.y + card.height);

    await app.openFile("#o.\n#x\n");
    await expect(app.notice).toContainText("Could not open");
    // A trial click fails on a button that something covers.
    for (const name of ["Play", "Undo", "Pan", "Wall", "Coin"]) await app.getButton(name).click({ trial: true });
    await app.press("Escape");
    await expect(app.notice).toBeHidden();
  });
}

test("a level change or a move dismisses a notice", async ({ app }) => {
  await app.open("box-delivery", ["2111", "0030"]);
  for (const [mode, action] of [
    ["Draw", () => app.submitField("Rows", 3)],
    ["Play", () => app.click("Right")],
  ]) {
    await app.click(mode);
    await app.openFile("hello\n");
    await expect(app.notice).toContainText("Could not open");
    await action();
    await expect(app.notice).toBeHidden();
  }
});
