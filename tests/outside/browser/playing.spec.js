import { expect, test } from "./playground.js";

test("the verdict reports falls, undos, hints and wins", async ({ app }) => {
  await app.play("box-delivery", ["2111", "0030"]);
  await app.expectVerdict("Your move", "The best is 2 moves.");
  await app.press("ArrowUp");
  await app.expectVerdict("The box fell");
  await app.click("Undo", "Hint");
  await app.expectVerdict("Your move", "Hint: go right. 2 moves to go.");
  await app.press("ArrowRight", "ArrowLeft", "ArrowRight");
  await app.click("Down");
  await app.expectVerdict(
    "You won in 4 moves",
    "The best is 2 moves. Move 2 was the first wrong one: down was better.",
  );
  await app.click("Restart", "Right", "Down");
  await app.expectVerdict("You won in 2 moves", "That is the best possible!");
});

test("Lift the limit is not offered after both coins fall, or after they merge", async ({ app }) => {
  await app.play("two-coins", ["#oo."], 1);
  await app.press("ArrowUp");
  await app.expectVerdict("Both coins fell");
  await expect(app.getButton("Lift the limit")).toBeHidden();
  await app.press("z", "ArrowLeft");
  await app.expectVerdict("1 move", "The coins have merged, and cannot be parted. Undo or restart.");
  await expect(app.getButton("Lift the limit")).toBeHidden();
});

test("an unsolvable board is reported as unsolvable under a limit, before and after any move", async ({
  app,
  page,
}) => {
  // Under a limit, the API may report either status for an unsolvable board.
  await page.route("**/two-coins", (route) =>
    route.request().postDataJSON().max_steps === 10
      ? route.fulfill({ json: { status: "limit_reached", steps: null } })
      : route.continue(),
  );
  await app.open("two-coins", ["###", "#o.", "###", "#o.", "###"], 10);
  await app.expectVerdict("Unsolvable");
  await app.click("Play", "Right");
  await app.expectVerdict("1 move", "This level has no solution.");
  await expect(app.getButton("Lift the limit")).toBeHidden();
  await app.click("Right");
  await app.expectVerdict("Both coins fell", "That was move 2. This level has no solution.");

  await app.open("two-coins", ["####", "#oo#", "####"], 10);
  await app.click("Left");
  await app.expectVerdict("1 move", "The coins have merged, and cannot be parted. This level has no solution.");
});

test("a dead end with separate coins is reported immediately, until it is undone", async ({ app }) => {
  await app.play("two-coins", ["#####", "#o...", "#####", "#.o..", "#####"]);
  await app.expectVerdict("Your move", "The best is 3 moves.");
  await app.press("ArrowRight");
  await app.expectVerdict("1 move", "The best is 3 moves.");
  await app.press("ArrowLeft", "ArrowLeft", "ArrowRight");
  await app.expectVerdict("4 moves", /no way to win from here/);
  await app.press("z");
  await app.expectVerdict("3 moves", /no way to win from here/);
  await app.press("z");
  await app.expectVerdict("2 moves", "The best is 3 moves.");
});

test("the verdict reports when the remaining moves cannot win", async ({ app }) => {
  await app.play("box-delivery", ["2111", "0030"], 3);
  await app.press("ArrowRight");
  await app.expectVerdict("1 move", "The best is 2 moves, and the limit is 3.");
  await app.press("ArrowLeft");
  await app.expectVerdict("2 moves", "You can no longer win within the limit of 3 moves.");
  await app.click("Lift the limit");
  await app.expectVerdict("2 moves", "The best is 2 moves.");
});

test("a limit applies on each keystroke", async ({ app }) => {
  await app.play("box-delivery", ["2111", "0030"]);
  await app.press("ArrowRight");
  await app.getField("Move limit").press("3");
  await app.click("Left", "Right", "Down");
  await app.expectVerdict("Over the limit", /^You took 4 moves, so it is no win. Move 2 was the first wrong one/);
});

test("a game survives a switch of puzzle, even with a pending move", async ({ app }) => {
  await app.play("box-delivery", ["2111111111113"]);
  await app.press("ArrowRight");
  await app.expectVerdict("1 move");
  const { intercepted } = await app.interceptRequest("box-delivery/replay");
  await app.press("ArrowRight");
  await intercepted;
  await app.click("Two Coins");
  await app.expectVerdict("Your move");
  await app.click("Box Delivery");
  await app.expectVerdict("2 moves");
});

test("selecting an example restarts its game, even if it is already open", async ({ app }) => {
  await app.visit();
  await app.click("Play", "Too wide a gap", "Right");
  await app.expectVerdict("1 move");
  await app.click("Islands", "Too wide a gap");
  await app.expectVerdict("Your move");
  await app.click("Right");
  await app.expectVerdict("1 move");
  await app.click("Too wide a gap");
  await app.expectVerdict("Your move");
});

test("the limit applies to the player, and lifting it keeps the game", async ({ app }) => {
  await app.play("two-coins", ["#oo."], 1);
  await app.expectVerdict("Your move", "The best is 2 moves, which is over the limit of 1 move.");
  await app.press("h");
  await expect(app.detail).toHaveText(/^Hint.*over the limit/);
  await app.press("ArrowRight", "ArrowRight");
  await app.expectVerdict("Over the limit", "You took 2 moves, so it is no win.");
  await app.click("Lift the limit");
  await app.expectVerdict("You won in 2 moves", "That is the best possible!");
});

test("the arrow keys move, wherever the focus is outside a text field", async ({ app }) => {
  const rows = ["#o.o......"];
  await app.play("two-coins", rows);
  const controls = [app.getButton("Play"), app.getButton("Two Coins"), app.board];
  for (const [played, control] of controls.entries()) {
    await control.click({ position: { x: 10, y: 10 } });
    await app.press("ArrowRight");
    await app.expectVerdict(new RegExp(`^${played + 1} move`));
  }
  await app.expectRows(rows);
});

test("in a text field, keys edit the text and play no move", async ({ app }) => {
  await app.play("box-delivery", ["2111", "0030"], 20);
  await app.press("ArrowRight");
  await app.expectVerdict("1 move");
  await app.getField("Move limit").press("End");
  await app.press("ArrowLeft", "Backspace", "1", "ArrowUp", "z", "h");
  await app.expectVerdict("1 move", "The best is 2 moves, and the limit is 11.");
  await app.press("Control+z");
  await expect(app.waiting).toBeHidden();
  await app.expectVerdict("1 move");
});

test("Ctrl+Z undoes moves first, and then edits", async ({ app }) => {
  await app.play("box-delivery", ["2111", "0030"]);
  await app.click("Too wide a gap", "Right");
  await app.expectVerdict("1 move", "This level has no solution.");
  await app.press("Control+z");
  await app.expectVerdict("Your move", "This level has no solution.");
  await app.press("Control+z");
  await app.expectRows(["2111", "0030"]);
});

test("moves made during a pending request are all played, up to the end of the game", async ({ app }) => {
  await app.play("box-delivery", ["2111111111113"]);
  const { intercepted } = await app.interceptRequest("replay");
  await app.press("ArrowRight", "ArrowRight", "ArrowUp", "ArrowUp", "ArrowUp");
  await expect(app.waiting).toBeVisible();
  await (await intercepted).continue();
  await app.expectVerdict("The box fell", /move 3\./);
  await app.press("z");
  await app.expectVerdict("2 moves");
});

test("during a pending request, each undo removes one move", async ({ app, page }) => {
  await app.play("box-delivery", ["2111111111113"]);
  await app.press("ArrowRight", "ArrowRight");
  await app.expectVerdict("2 moves");
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/replay", (route) => released.then(() => route.continue()));
  await app.press("ArrowRight", "ArrowRight", "ArrowUp", "z");
  release();
  await app.expectVerdict("4 moves");
  await app.press("ArrowUp", "z", "z");
  await expect(app.waiting).toBeHidden();
  await app.expectVerdict("3 moves");
});
