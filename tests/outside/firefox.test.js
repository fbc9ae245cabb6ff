// A smoke test of the playground in stock Firefox, over WebDriver BiDi. Playwright drives only its own patched build.

import assert from "node:assert/strict";
import { mkdtempDisposableSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";

const TIMEOUT_MS = 30_000;
const POLL_INTERVAL_MS = 50;

/** Calls `assertion` until it does not throw, and returns its result. */
async function waitUntil(assertion) {
  const deadline = performance.now() + TIMEOUT_MS;
  for (;;) {
    try {
      return await assertion();
    } catch (error) {
      if (performance.now() > deadline) throw error;
      await sleep(POLL_INTERVAL_MS);
    }
  }
}

function expectText(page, selector, expected) {
  return waitUntil(async () => assert.equal(await page.$eval(selector, (element) => element.textContent), expected));
}

function getLinkedGrid(page) {
  return page.evaluate(() => new URLSearchParams(location.hash.slice(1)).get("grid"));
}

function expectGrid(page, expected) {
  return waitUntil(async () => assert.equal(await getLinkedGrid(page), expected));
}

/** Returns a cell's center in viewport coordinates, and the canvas's RGBA there. */
function inspectCell(page, [row, column]) {
  const inspectInPage = async (canvas, row, column) => {
    const { cellSize, left, top } = (await import(new URL("playground/camera.js", location.href))).getView();
    const [x, y] = [left + (column + 0.5) * cellSize, top + (row + 0.5) * cellSize];
    const bounds = canvas.getBoundingClientRect();
    return { x: bounds.x + x, y: bounds.y + y, pixel: [...canvas.getContext("2d").getImageData(x, y, 1, 1).data] };
  };
  return page.$eval("#board", inspectInPage, row, column);
}

test("Firefox draws, solves, plays, generates, saves, opens and reloads", async () => {
  using downloadDirectory = mkdtempDisposableSync(join(tmpdir(), "gridstep-"));
  await using browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    defaultViewport: { width: 1280, height: 800 },
    timeout: 4 * TIMEOUT_MS,
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": downloadDirectory.path,
      "ui.prefersReducedMotion": 1,
    },
  });
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));

  await page.goto(`${process.env.URL}/#puzzle=box-delivery&grid=2111%0A0030%0A0000%0A0001`);
  await expectText(page, "#headline", "Solved in 2 moves");
  await expectText(page, "#cursor", "1 faded cell is out of reach");
  await waitUntil(async () => assert.deepEqual((await inspectCell(page, [0.3, 1])).pixel, [0xef, 0xe7, 0xd3, 0xff]));

  await page.click("#modes [value=play]");
  for (const key of ["ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  await expectText(page, "#headline", "You won in 2 moves");

  await page.click("#modes [value=draw]");
  const [from, to] = [await inspectCell(page, [0, 1]), await inspectCell(page, [0, 3])];
  await page.click("#tools [value='0']");
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y);
  await page.mouse.up();
  await expectGrid(page, "2000\n0030\n0000\n0001");
  await expectText(page, "#headline", "Unsolvable");

  await page.click("#new");
  await page.click("#generator button");
  await expectText(page, "#headline", "Solved in 15 moves");
  const generatedGrid = await getLinkedGrid(page);

  await page.click("#save");
  const savedPath = join(downloadDirectory.path, "box-delivery-7x10.json");
  await waitUntil(() => assert.equal(JSON.parse(readFileSync(savedPath, "utf8")).grid.join("\n"), generatedGrid));

  await page.click("#puzzles [value=two-coins]");
  await expectText(page, "#headline", "Solved in 9 moves");
  const coinsGrid = await getLinkedGrid(page);
  await (await page.$("#file")).uploadFile(savedPath);
  await expectGrid(page, generatedGrid);

  await page.reload();
  await expectText(page, "#headline", "Solved in 15 moves");
  await expectGrid(page, generatedGrid);
  await page.click("#undo");
  await expectGrid(page, coinsGrid);

  assert.deepEqual(errors, []);
});
