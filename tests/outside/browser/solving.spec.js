import { createOpenMap, expect, test } from "./playground.js";

const isOrange = ([red, green, blue]) => red > green + 60 && green > blue;

test("the first example is solved and autoplays", async ({ app, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await app.visit();
  await app.expectVerdict("Solved in 15 moves");
  await expect(app.step).toHaveText(/^[1-9] \/ 15/);
  await app.click("Pause");
  await expect(app.getButton("Watch")).toBeVisible();
});

test("every example has the expected verdict", async ({ app }) => {
  await app.visit();
  for (const [puzzle, example, headline] of [
    ["Box Delivery", "Stepping stones", "Solved in 14 moves"],
    ["Box Delivery", "The long way", "Solved in 39 moves"],
    ["Box Delivery", "Too wide a gap", "Unsolvable"],
    ["Box Delivery", "New", /^Solved/],
    ["Two Coins", "Twins", "Unsolvable"],
    ["Two Coins", "New", /^Solved/],
    ["Two Coins", "Two doors", "Solved in 9 moves"],
    ["Two Coins", "Not together", "Solved in 7 moves"],
    ["Two Coins", "Far from the door", "Over the limit"],
  ]) {
    await app.click(puzzle, example);
    await app.expectVerdict(headline);
  }
  await expect(app.detail).toHaveText("The best is 24 moves, which is over the limit of 10 moves.");
  await app.click("Lift the limit");
  await app.expectVerdict("Solved in 24 moves");
});

test("a level that can be searched only under its limit still gets that verdict", async ({ app, page }) => {
  const json = { status: 504, code: "deadline_exceeded", detail: "the deadline passed" };
  await page.route("**/two-coins", (route) =>
    route.request().postDataJSON().max_steps === 1 ? route.continue() : route.fulfill({ status: 504, json }),
  );
  await app.open("two-coins", ["#oo."], 1);
  await app.expectVerdict("Over the limit", "There is no solution within the limit of 1 move. A longer one may exist.");
});

test("stepping, scrubbing and watching move the box", async ({ app, page }) => {
  const expectBoxOn = (cell) => expect.poll(async () => isOrange(await app.getColor(cell))).toBe(true);
  await app.open("box-delivery", ["2111", "0030"]);
  await app.click("Step forward");
  await expect(app.step).toHaveText("1 / 2");
  await expectBoxOn([0, 3]);
  await page.getByRole("slider").fill("0");
  await expectBoxOn([0, 0]);
  await app.click("Watch");
  await expect(app.step).toHaveText("2 / 2");
  await expectBoxOn([1, 1]);
});

test("a standing box does not occlude the cell above it", async ({ app }) => {
  await app.open("box-delivery", ["131", "121"]);
  expect(isOrange(await app.getColor([1, 1]))).toBe(true);
  expect(isOrange(await app.getColor([0.15, 1]))).toBe(false);
});

test("the verdict counts the shortest solutions", async ({ app }) => {
  await app.open("box-delivery", ["2111", "0030"]);
  await app.expectVerdict("Solved in 2 moves", "This is the only shortest solution.");
  await app.open("box-delivery", ["3112113"]);
  await app.expectVerdict("Solved in 1 move", "There are 2 shortest solutions.");
  await app.open("box-delivery", createOpenMap(100));
  await expect(app.detail).toHaveText("There are at least 2,147,483,647 shortest solutions.");
});

test("a level whose solutions cannot be counted still gets its verdict", async ({ app, page }) => {
  const json = { status: 413, code: "too_large", detail: "too many ties to count" };
  await page.route("**/two-coins", (route) =>
    route.request().postDataJSON().include_solution_count ? route.fulfill({ status: 413, json }) : route.continue(),
  );
  await app.open("two-coins", ["#oo."]);
  await app.expectVerdict("Solved in 2 moves", /could not be counted/);
});

test("a solution is listed, and a long one is copied in full", async ({ app, page }) => {
  await app.open("box-delivery", [`2${"1".repeat(11)}3`]);
  await expect(page.getByLabel("Moves", { exact: true })).toHaveValue("RRRRR R");
  await app.open("box-delivery", [`2${"1".repeat(5999)}3`]);
  await app.expectVerdict("Solved in 3,000 moves");
  expect(await app.copy("Copy moves")).toBe("R".repeat(3000));
});
