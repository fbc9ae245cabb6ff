import { expect, test } from "./playground.js";

const OVERLOADED = { status: 503, code: "overloaded", detail: "the queue is full" };
const DEADLINE_EXCEEDED = { status: 504, code: "deadline_exceeded", detail: "the deadline passed" };
/** The first move is a dead end: it aligns the coins, so that both fall together. */
const DEAD_END_BOARD = ["#####", "#o...", "#####", "#.o..", "#####"];

test("a hung request shows progress, times out, and is retried", async ({ app, page }) => {
  await page.clock.install();
  await app.open("box-delivery", ["2113"]);
  const { intercepted } = await app.interceptRequest("box-delivery");
  await app.drag([0, 3]);
  await intercepted;
  await app.expectVerdict("Solving…", "");
  await expect(app.waiting).toBeVisible();
  await expect(app.step).toHaveText("0 / 0");
  // The server may queue a request for 10 s, and then run it for 10 s.
  await page.clock.fastForward(20_100);
  await app.expectVerdict("Solving…");
  await page.clock.fastForward(5000);
  await app.expectVerdict("No answer", /did not answer in time/);
  await page.clock.fastForward(3000);
  await app.expectVerdict("Not a valid grid");
});

test("a solve is retried until the server is reachable", async ({ app, page }) => {
  await page.clock.install();
  await page.route("**/box-delivery", (route) => route.abort());
  await app.open("box-delivery", ["2113"]);
  await app.expectVerdict("No answer", /cannot be reached/);
  await page.unrouteAll();
  await page.clock.fastForward(3000);
  await app.expectVerdict("Solved in 1 move");
});

test("a request for a stale level is aborted", async ({ app }) => {
  await app.open("box-delivery", ["2111", "0030"]);
  const { intercepted } = await app.interceptRequest("box-delivery");
  await app.drag([1, 2]);
  await app.expectAborted(await intercepted, () => app.click("Undo"));
  await app.expectVerdict("Solved in 2 moves");
});

test("a move whose request failed is retried, together with later moves", async ({ app }) => {
  await app.play("box-delivery", ["2111111111113"]);
  const restore = await app.failRequests("replay");
  await app.press("ArrowRight", "ArrowRight");
  await app.expectVerdict("Your move", /cannot be reached. The page will keep trying/);
  await restore();
  await app.expectVerdict("2 moves", "The best is 6 moves.");
});

test("a move whose request failed permanently is discarded", async ({ app }) => {
  await app.play("box-delivery", ["2111111111113"]);
  const restore = await app.failRequests("replay", DEADLINE_EXCEEDED);
  await app.press("ArrowRight");
  await app.expectVerdict("Your move", "The deadline passed.");
  await restore();
  await app.press("ArrowRight");
  await app.expectVerdict("1 move", "The best is 6 moves.");
});

for (const [name, problem] of Object.entries({
  "a network error": undefined,
  503: OVERLOADED,
  504: DEADLINE_EXCEEDED,
})) {
  const isAutomatic = problem !== DEADLINE_EXCEEDED;
  const trigger = isAutomatic ? "automatically" : "by Try again";

  test(`after ${name}, the dead-end check is repeated ${trigger}`, async ({ app }) => {
    await app.play("two-coins", DEAD_END_BOARD);
    await app.press("ArrowLeft", "ArrowRight");
    await app.expectVerdict("2 moves", /no way to win/);
    const restore = await app.failRequests("replay", problem);
    await app.press("z");
    await expect(app.getButton("Try again")).toBeVisible();
    await restore();
    if (!isAutomatic) await app.click("Try again");
    await app.expectVerdict("1 move", /no way to win/);
  });

  test(`after ${name}, the request for unreachable cells is repeated ${trigger}`, async ({ app }) => {
    const restore = await app.failRequests("reachable", problem);
    await app.open("box-delivery", ["2113", "0000", "0110"]);
    await expect(app.cursor).toContainText("Could not check");
    await restore();
    if (!isAutomatic) await app.click("Try again");
    await expect(app.cursor).toHaveText("2 faded cells are out of reach");
  });
}

test("a dead end that was entered while the solve failed is reported once it succeeds", async ({ app }) => {
  const restore = await app.failRequests("two-coins", DEADLINE_EXCEEDED);
  await app.play("two-coins", DEAD_END_BOARD);
  await app.press("ArrowLeft");
  await app.expectVerdict("1 move", /best is not known/);
  await restore();
  await app.click("Try again");
  await app.expectVerdict("1 move", /no way to win/);
});

test("a hint, a grade and Generate are retried while the server is overloaded", async ({ app, page }) => {
  const overloadDuring = async (path, action) => {
    const restore = await app.failRequests(path, OVERLOADED);
    await Promise.all([page.waitForResponse((response) => response.status() === 503), action()]);
    await restore();
  };
  await app.play("box-delivery", ["2111", "0030"]);
  await overloadDuring("replay", () => app.press("h"));
  await app.expectVerdict("Your move", /^Hint: go right/);
  await overloadDuring("grade", () => app.press("ArrowRight", "ArrowLeft", "ArrowRight", "ArrowDown"));
  await app.expectVerdict("You won in 4 moves", /Move 2 was the first wrong one/);
  await app.click("New");
  await overloadDuring("generate", () => app.submitField("with moves", 7));
  await app.expectVerdict("Solved in 7 moves");
});

test("dismissing the notice of a pending load cancels it", async ({ app }) => {
  await app.visit();
  const { intercepted } = await app.interceptRequest("generate");
  await app.click("Generate");
  await app.expectAborted(await intercepted, () => app.click("Dismiss"));
});

for (const response of [
  { status: 413, contentType: "text/html", body: "<h1>Too large</h1>" },
  { status: 429, json: { message: "slow down" } },
  { status: 502, json: null },
  { status: 200, contentType: "text/html", body: "<h1>Sign in</h1>" },
]) {
  test(`a proxy's own ${response.status} is reported by its status`, async ({ app, page }) => {
    await page.route(/\/box-delivery(\?|$)/, (route) => route.fulfill(response));
    await app.visit();
    await app.expectVerdict("No answer", new RegExp(`HTTP ${response.status}`));
    await app.openFile("2113\n");
    await expect(app.notice).toContainText(`HTTP ${response.status}`);
  });
}

test("Try again repeats a solve that exceeded the server's timeout", async ({ app }) => {
  const restore = await app.failRequests("box-delivery", DEADLINE_EXCEEDED);
  await app.visit();
  await app.expectVerdict("No answer", "The deadline passed.");
  await restore();
  await app.click("Try again");
  await app.expectVerdict("Solved in 15 moves");
});

test("a paste is retried until the server is reachable", async ({ app, page }) => {
  await page.route(/\/box-delivery(\?|$)/, (route) => route.abort());
  await app.open("box-delivery", ["2113"]);
  await app.paste("213");
  await expect(app.notice).toContainText("cannot be reached");
  await page.unrouteAll();
  await app.expectRows(["213"]);
  await expect(app.notice).toBeHidden();
});

test("a level that the server cannot solve can still be played", async ({ app, page }) => {
  const json = DEADLINE_EXCEEDED;
  await page.route("**/box-delivery{,/grade}", (route) => route.fulfill({ status: 504, json }));
  await page.route("**/replay", (route) =>
    route.request().postDataJSON().include_hint ? route.fulfill({ status: 504, json }) : route.continue(),
  );
  await app.play("box-delivery", ["2113"]);
  await app.press("ArrowRight");
  await expect(app.waiting).toBeHidden();
  await app.expectVerdict("You won in 1 move", /best is not known/);
});

for (const [browser, removeFeature] of [
  ["Safari 17.3", () => delete AbortSignal.any],
  ["Chrome 119", () => delete URL.canParse],
]) {
  test(`${browser} shows the minimum browser versions`, async ({ app, page }) => {
    await app.visit();
    await expect(page.getByText("Safari 17.4")).toBeHidden();
    await page.addInitScript(removeFeature);
    await page.reload();
    await expect(page.getByText("Safari 17.4")).toBeVisible();
    await expect(app.board).toBeHidden();
  });
}
