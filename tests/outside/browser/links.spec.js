import { execFileSync } from "node:child_process";
import { createOpenMap, expect, test } from "./playground.js";

// Users have stored links in these formats. Append to the list, and never change an entry.
const STABLE_LINKS = [
  ["#puzzle=box-delivery&limit=&grid=2111%0A0030", ["2111", "0030"], "", "Solved in 2 moves"],
  ["#puzzle=two-coins&limit=1&grid=%23oo.", ["#oo."], "1", "Over the limit"],
  ["#puzzle=two-coins&limit=&grid=%23oo...........", ["#oo..........."], "", "Solved in 12 moves"],
  ["#puzzle=two-coins&limit=10&grid=%22%23%22%2C%22O%22%2C%22o%22%2C%22.%22", ["#oo."], "10", "Solved in 2 moves"],
  ["#puzzle=box-delivery&limit=&grid=2+1+1+1%0A0%090%093%090", ["2111", "0030"], "", "Solved in 2 moves"],
  ["#puzzle=box-delivery&limit=0&grid=2%3B1%3B1%0A1%3B1%3B1", ["211", "111"], "0", "Not a valid grid"],
  ["#puzzle=box-delivery&limit=&grid=21%0A0030", ["21", "0030"], "", "Not a valid grid"],
  ["#puzzle=box-delivery&limit=&grid=", [""], "", "Not a valid grid"],
  ["#puzzle=box-delivery&limit=7&length=9&grid=2111%0A0030", ["2111", "0030"], "7", "Solved in 2 moves"],
  ["#puzzle=box-delivery&limit=&grid=2111%0A0030%0A", ["2111", "0030"], "", "Solved in 2 moves"],
  ["#puzzle=box-delivery&length=12&grid=2111%0D%0A0030%0D%0A", ["2111", "0030"], "", "Solved in 2 moves"],
];

test("every version of the link format opens without loss", async ({ app, page }) => {
  for (const [link, rows, limit, headline] of STABLE_LINKS) {
    await page.goto("about:blank");
    await app.visit(link);
    await app.expectRows(rows);
    await expect(app.getField("Move limit")).toHaveValue(limit);
    await app.expectVerdict(headline);
  }
});

test("a copied link opens in another tab, unless it is truncated at a row boundary", async ({ app, page }) => {
  await app.open("two-coins", ["#oo.", "####"], 1);
  const link = await app.copy("Copy link");
  const otherPage = await page.context().newPage();
  await otherPage.goto(link);
  await expect(otherPage.locator("#headline")).toHaveText("Over the limit");
  await otherPage.goto(link.slice(0, link.lastIndexOf("%0A")));
  await expect(otherPage.locator("#notice")).toContainText("damaged");
});

test("a malformed link shows a notice, and leaves the level and the URL unchanged", async ({ app }) => {
  await app.visit("#puzzle=box-deliv");
  await expect(app.notice).toContainText("damaged");
  await app.open("box-delivery", ["2113"]);
  for (const link of ["#puzzle=two-coins&limit=1", "#puzzle=two-coins&limit=x&grid=oo", "#puzzle=toString&grid=1"]) {
    await app.visit(link);
    await expect(app.notice).toContainText("damaged");
    await app.expectRows(["2113"]);
    await app.click("Dismiss");
  }
});

test("Back and Undo both restore the level that a link replaced", async ({ app, page }) => {
  await app.open("box-delivery", ["2113"]);
  await app.open("two-coins", ["#oo."]);
  await page.goBack();
  await app.expectVerdict("Solved in 1 move");
  await page.goForward();
  await app.expectVerdict("Solved in 2 moves");
  await app.click("Undo");
  await app.expectRows(["2113"]);
});

test("both drawings survive a reload and a visit to the API docs, though one is unfinished", async ({ app, page }) => {
  await app.open("box-delivery", ["2113"]);
  await app.drag([0, 3]);
  await app.click("Two Coins", "Twins");
  await app.submitField("Move limit", 4);
  const visitDocs = async () => {
    await page.getByRole("link", { name: "API docs" }).click();
    await page.waitForURL("**/docs/");
  };
  const navigations = [
    () => page.reload(),
    () => visitDocs().then(() => page.goBack()),
    () => visitDocs().then(() => page.getByRole("link", { name: "Playground" }).click()),
  ];
  for (const navigate of navigations) {
    await navigate();
    await app.expectSelected("Two Coins");
    await expect(app.getField("Move limit")).toHaveValue("4");
    await app.click("Box Delivery");
    await app.expectRows(["2110"]);
    await app.expectVerdict("Not a valid grid");
    await app.click("Two Coins");
    await expect(page).toHaveURL(/two-coins/);
  }
});

test("the undo history survives a reload and a visit to the API docs", async ({ app, page }) => {
  await app.open("box-delivery", ["2113"]);
  await app.drag([0, 1]);
  await app.click("Islands", "Too wide a gap");
  await expect(page).toHaveURL(/grid=11110001111/);
  await page.reload();
  await app.click("Undo", "Undo");
  await app.expectRows(["2013"]);
  await page.getByRole("link", { name: "API docs" }).click();
  await page.getByRole("link", { name: "Playground" }).click();
  await app.expectRows(["2013"]);
  await app.click("Redo");
  await app.expectVerdict("Solved in 15 moves");
});

test("a link opens when it is pasted, even into a field", async ({ app }) => {
  await app.open("two-coins", ["#oo.", "###"], 1);
  const link = await app.copy("Copy link");
  await app.click("Box Delivery");
  await app.getField("Rows").focus();
  await app.paste(link.slice(0, -3));
  await expect(app.notice).toContainText("damaged");
  await app.paste(` ${link}\n`);
  await app.expectRows(["#oo.", "###"]);
  await expect(app.getField("Move limit")).toHaveValue("1");
});

test("the URL stays in sync under key repeat", async ({ app }) => {
  await app.open("box-delivery", ["2113"]);
  // Chromium ignores `replaceState` after 200 calls in quick succession.
  await app.getField("Columns").evaluate((field) => {
    for (let press = 0; press < 250; press++) {
      field.stepUp();
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type));
    }
  });
  await app.expectRows([`2113${"1".repeat(250)}`]);
});

test("a level too large for a link shows a notice, clears the fragment, and survives a reload", async ({
  app,
  page,
}) => {
  await app.open("box-delivery", ["2113"]);
  await app.openFile(createOpenMap(1500).join("\n"));
  await expect(page).toHaveURL("/");
  await app.click("Copy link");
  await expect(app.notice).toContainText("too large for a link");
  await page.reload();
  await expect(app.getField("Rows")).toHaveValue("1500");
  await app.click("Islands");
  await expect(page).toHaveURL(/grid=/);
  await page.reload();
  await app.click("Undo");
  await expect(app.getField("Rows")).toHaveValue("1500");
});

test("the copied command runs, at the judge's largest size", async ({ app }) => {
  await app.open("box-delivery", createOpenMap(500));
  const command = await app.copy("Copy as curl");
  expect(JSON.parse(execFileSync("sh", { input: command, stdio: "pipe" })).steps).toBe(500);
});

test("text from a link is escaped in the page and in the copied command", async ({ app }) => {
  const rows = ["<b>x</b>", "'|pwd|'", "$(pwd)`pwd`\\", "\u001b[2J\u202e"];
  await app.open("two-coins", rows);
  await expect(app.detail).toContainText("'<'");
  const command = await app.copy("Copy as curl");
  expect(command).toMatch(/^[ -~]+$/);
  const sent = execFileSync("sh", { input: `curl() { printf %s "$3"; }\n${command}` });
  expect(JSON.parse(sent).grid).toEqual(rows);
});

test("without the Clipboard API, the text is selected for manual copying", async ({ app, page }) => {
  await page.addInitScript(() => delete Navigator.prototype.clipboard);
  await app.open("box-delivery", ["2113"]);
  await app.click("Copy link");
  await expect(page.getByLabel("Text to copy")).toBeFocused();
  expect(await page.evaluate(() => String(getSelection()))).toBe(page.url());
});
