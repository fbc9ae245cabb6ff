// The page object. A test fails if the page throws, violates its Content Security Policy, or requests another host.

import { expect, test as base } from "@playwright/test";

export { expect };

export const test = base.extend({
  app: async ({ page, baseURL }, use) => {
    const baseUrl = new URL(".", baseURL).href;
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => {
      // Chromium logs every failed request, which tests cause deliberately.
      if (message.type() === "error" && !message.text().startsWith("Failed to load resource"))
        errors.push(message.text());
    });
    page.on("request", (request) => {
      if (request.url().startsWith("http") && !request.url().startsWith(baseUrl)) errors.push(request.url());
    });
    // The first route enables interception asynchronously, so an open page could send a request before it applies.
    // Registering one up front makes each test's routes apply immediately.
    await page.context().route("**/never-requested", (route) => route.abort());
    await use(new Playground(page));
    expect(errors).toEqual([]);
  },
});

/** Returns a square map of ground, with the start and a goal in opposite corners. */
export function createOpenMap(size) {
  const ground = "1".repeat(size - 1);
  return [`2${ground}`, ...Array(size - 2).fill(`1${ground}`), `${ground}3`];
}

class Playground {
  constructor(page) {
    this.page = page;
    for (const id of ["board", "cursor", "detail", "headline", "notice", "step", "waiting"]) {
      this[id] = page.locator(`#${id}`);
    }
  }

  /** Opens a level by its link, and waits for the verdict. */
  async open(puzzle, rows, limit = "") {
    await this.visit(`#${new URLSearchParams({ puzzle, limit, grid: rows.join("\n") })}`);
  }

  async visit(fragment = "") {
    await this.page.goto(`./${fragment}`);
    await expect(this.waiting).toBeHidden();
  }

  async play(...level) {
    await this.open(...level);
    await this.click("Play");
  }

  getButton(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  getField(name) {
    return this.page.getByRole("spinbutton", { name });
  }

  async click(...names) {
    for (const name of names) await this.getButton(name).click();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async submitField(name, value) {
    await this.getField(name).fill(String(value));
    await this.press("Enter");
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press("ControlOrMeta+v");
  }

  /** Clicks Save, and returns the download. */
  async save() {
    const download = this.page.waitForEvent("download");
    await this.click("Save");
    return download;
  }

  async openFile(content) {
    const file = { name: "level.txt", mimeType: "text/plain", buffer: Buffer.from(content) };
    await this.page.locator("#file").setInputFiles(file);
  }

  async copy(buttonName) {
    await this.click(buttonName);
    await expect(this.notice).toContainText("Copied.");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Returns a cell's center in viewport coordinates. */
  async getCellCenter([row, column]) {
    await this.waitForFrame();
    const { x, y } = await this.board.boundingBox();
    const { cellSize, left, top } = await this.getView();
    return { x: x + left + (column + 0.5) * cellSize, y: y + top + (row + 0.5) * cellSize };
  }

  getView() {
    return this.page.evaluate(async () => (await import("./playground/camera.js")).getView());
  }

  async isInView(cell) {
    const { x, y } = await this.getCellCenter(cell);
    const board = await this.board.boundingBox();
    return x > board.x && x < board.x + board.width && y > board.y && y < board.y + board.height;
  }

  async hover(cell) {
    const { x, y } = await this.getCellCenter(cell);
    await this.page.mouse.move(x, y);
  }

  /** Presses the mouse on the first cell and drags it through the rest. */
  async drag(first, ...rest) {
    await this.hover(first);
    await this.page.mouse.down();
    for (const cell of rest) await this.hover(cell);
    await this.page.mouse.up();
  }

  /** Returns the canvas's RGBA at a cell's center. The coordinates may be fractional. */
  async getPixel(cell) {
    return this.board.evaluate(
      (canvas, { x, y }) => {
        const { left, top } = canvas.getBoundingClientRect();
        return [...canvas.getContext("2d").getImageData(x - left, y - top, 1, 1).data];
      },
      await this.getCellCenter(cell),
    );
  }

  async getColor(cell) {
    return (await this.getPixel(cell)).slice(0, 3);
  }

  async getOpacity(cell) {
    return (await this.getPixel(cell))[3] / 255;
  }

  waitForFrame() {
    return this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** Intercepts the next request to `path`. `intercepted` resolves to its route, which stays pending. */
  async interceptRequest(path) {
    const { promise: intercepted, resolve } = Promise.withResolvers();
    await this.page.route((url) => url.pathname.endsWith(`/${path}`), resolve, { times: 1 });
    return { intercepted };
  }

  /** Fails the requests to `path`, with `problem` or else a network error, until the returned function is called. */
  async failRequests(path, problem) {
    const isMatch = (url) => url.pathname.endsWith(`/${path}`);
    await this.page.route(isMatch, (route) =>
      problem ? route.fulfill({ status: problem.status, json: problem }) : route.abort(),
    );
    return () => this.page.unroute(isMatch);
  }

  /** Runs `action`, and asserts that the page aborts the request of `route`. */
  async expectAborted(route, action) {
    const failure = this.page.waitForEvent("requestfailed", (request) => request === route.request());
    await action();
    await failure;
  }

  /** Asserts the grid in the URL, and its size in the fields. */
  async expectRows(rows) {
    const getLinkedGrid = () => this.page.evaluate(() => new URLSearchParams(location.hash.slice(1)).get("grid"));
    await expect.poll(getLinkedGrid).toBe(rows.join("\n"));
    await expect(this.getField("Rows")).toHaveValue(String(rows.length));
    await expect(this.getField("Columns")).toHaveValue(String(Math.max(...rows.map((row) => row.length))));
  }

  async expectVerdict(headline, detail) {
    await expect(this.headline).toHaveText(headline);
    if (detail !== undefined) await expect(this.detail).toHaveText(detail);
  }

  async expectSelected(name) {
    await expect(this.getButton(name)).toHaveAttribute("aria-pressed", "true");
  }
}
