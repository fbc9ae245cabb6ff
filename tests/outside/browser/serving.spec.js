// These run at the server's root, and again under a prefix behind nginx.

import { expect, test } from "./playground.js";

test("every URL is relative to the page's base URL", async ({ app, page, baseURL }) => {
  const baseUrl = new URL(".", baseURL).href;
  await page.goto(baseUrl);
  await app.openFile("2113\n");
  await app.expectVerdict("Solved in 1 move");
  await expect(page).toHaveURL((url) => url.href.startsWith(`${baseUrl}#puzzle=`));
  expect(await app.copy("Copy as curl")).toContain(`${baseUrl}box-delivery'`);
});

test("an example runs from the API docs", async ({ app, page }) => {
  await page.goto("docs");
  await expect(page).toHaveTitle("gridstep API");
  await expect(page.locator(".information-container")).toContainText("A judge's file is");
  await page.getByText("Find the fewest moves").first().click();
  await app.click("Execute");
  await expect(page.locator(".live-responses-table")).toContainText('"moves": "RD"');
});
