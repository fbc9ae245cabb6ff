import { createOpenMap, expect, test } from "./playground.js";

test("Generate loads a level of the current size and the requested length, as one undo step", async ({ app }) => {
  const rows = createOpenMap(10);
  await app.open("box-delivery", rows, 12);
  await app.submitField("with moves", 20);
  await app.expectVerdict("Solved in 20 moves", "This is the only shortest solution.");
  for (const [name, value] of Object.entries({ Rows: "10", Columns: "10", "Move limit": "20" })) {
    await expect(app.getField(name)).toHaveValue(value);
  }
  await app.click("Undo");
  await app.expectRows(rows);
  await expect(app.getField("Move limit")).toHaveValue("12");
  await expect(app.getButton("Undo")).toBeDisabled();
});

test("Generate requests the longest level when the length is empty", async ({ app }) => {
  await app.open("two-coins", ["#oo.", "####"]);
  const { intercepted } = await app.interceptRequest("two-coins/generate");
  await app.submitField("with moves", "");
  const route = await intercepted;
  expect(route.request().postDataJSON()).toEqual({ rows: 2, columns: 4, steps: null });
  await expect(app.notice).toContainText("Generating");
  await app.expectAborted(route, () => app.click("Twins"));
});

test("Generate shows the API's message for a grid that is too large", async ({ app, page }) => {
  await app.open("box-delivery", createOpenMap(65));
  const response = page.waitForResponse("**/generate");
  await app.click("Generate");
  await expect(app.notice).toContainText((await (await response).json()).detail, { ignoreCase: true });
  await app.expectRows(createOpenMap(65));
});

test("when no level is found, Generate suggests only what the page can change", async ({ app, page }) => {
  const noticeText = page.locator("#notice-text");
  await app.open("box-delivery", createOpenMap(4));
  const response = page.waitForResponse("**/generate");
  await app.submitField("with moves", 40);
  const { nearest_steps: nearestSteps } = await (await response).json();
  expect(nearestSteps).toBeLessThan(40);
  const advice = `The nearest length found at 4×4 was ${nearestSteps}. Try that length, or another size.`;
  await expect(noticeText).toHaveText(`Could not generate a level. ${advice}`);
  await app.open("box-delivery", createOpenMap(2));
  await app.click("Generate");
  await expect(noticeText).toHaveText("Could not generate a level. None was found at 2×2. Try a larger grid.");
  await app.expectRows(createOpenMap(2));
});

test("a stroke that cancels a pending Generate shows a notice that outlasts it", async ({ app }) => {
  await app.open("box-delivery", createOpenMap(4));
  const { intercepted } = await app.interceptRequest("generate");
  await app.click("Generate");
  await app.expectAborted(await intercepted, () => app.drag([3, 0], [3, 1]));
  await expect(app.notice).toContainText("Could not generate a level. It would have replaced newer work.");
  await app.expectRows(["2111", "1111", "1111", "0013"]);
});
