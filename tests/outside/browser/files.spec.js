import { expect, test } from "./playground.js";

const INITIAL_ROWS = ["21111", "11113"];
const VALID_FILES = {
  "a judge's file": "2 4\n2111\n0030\n",
  "Windows line endings and blank lines": "\r\n2 4\r\n\r\n2111\r\n0300\r\n\r\n",
  "a quoted CSV": '"2","1","1","3"\n"0","1","0","0"\n',
  "tabs in UTF-16": Buffer.from("\ufeff2\t1\t1\t1\r\n3\t0\t0\t0\r\n", "utf16le"),
  "a spreadsheet's header and decimals": "2,4,,\n2.0,1.0,1.0,1.0\n0.0,0.0,0.0,3.0\n",
  "a title above the header": "Harbour\n1 7\n2111113\n",
  "an unsolvable map": "2003\n",
};
const INVALID_FILES = {
  "a header that does not match": "3 4\n2111\n0030\n",
  "an empty cell": "2,1,,3\n1,1,1,1\n",
  "ragged rows": "2111\n003\n",
  "no goal": "2111\n1111\n",
  "the other puzzle's cells, with a coin missing": "#o.\n...\n",
  "JSON that is cut short": '{"grid": ["2113"',
  words: "hello there\n",
  "bytes that are not text": Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0a, 0x00, 0xff]),
  nothing: "",
};

async function requestSolution(request, file, puzzle = "box-delivery") {
  const data = Buffer.from(file);
  const response = await (await request.post(`/${puzzle}?include_grid=true`, { data })).json();
  return response.puzzle ? requestSolution(request, file, response.puzzle) : response;
}

test("a valid file opens with the API's grid and result", async ({ app, request }) => {
  await app.open("box-delivery", INITIAL_ROWS);
  for (const [name, file] of Object.entries(VALID_FILES)) {
    await test.step(name, async () => {
      const { grid, steps } = await requestSolution(request, file);
      await app.openFile(file);
      await app.expectRows(grid);
      await app.expectVerdict(steps === null ? "Unsolvable" : new RegExp(`^Solved in ${steps} move`));
    });
  }
});

test("an invalid file shows the API's message, and leaves the level unchanged", async ({ app, request }) => {
  await app.open("box-delivery", INITIAL_ROWS);
  for (const [name, file] of Object.entries(INVALID_FILES)) {
    await test.step(name, async () => {
      const { detail } = await requestSolution(request, file);
      await app.openFile(file);
      await expect(app.notice).toContainText(detail, { ignoreCase: true });
      await app.click("Dismiss");
    });
  }
  await app.expectRows(INITIAL_ROWS);
  await expect(app.getButton("Undo")).toBeDisabled();
});

test("a file opens under its own puzzle, with that puzzle's default limit", async ({ app }) => {
  await app.open("box-delivery", INITIAL_ROWS, 3);
  await app.openFile("1 4\n#Oo.\n");
  await app.expectRows(["#oo."]);
  await app.expectSelected("Two Coins");
  await expect(app.getField("Move limit")).toHaveValue("10");
  await app.openFile("2113\n");
  await app.expectSelected("Box Delivery");
  await expect(app.getField("Move limit")).toHaveValue("");
});

test("a pasted grid opens wherever the focus is, but a number goes into its field", async ({ app }) => {
  await app.open("box-delivery", INITIAL_ROWS);
  await app.paste("hello there");
  await expect(app.notice).toContainText("Could not open the pasted text.");
  await app.expectRows(INITIAL_ROWS);
  await app.paste("2113");
  await app.expectRows(["2113"]);
  await app.getField("Move limit").focus();
  await app.paste("213\n111");
  await app.expectRows(["213", "111"]);
  await app.paste("23");
  await expect(app.getField("Move limit")).toHaveValue("23");
});

test("a JSON request opens, unless the API rejects it", async ({ app }) => {
  await app.open("box-delivery", INITIAL_ROWS);
  await app.openFile('{"grid": ["#oo."], "moves": "R"}');
  await expect(app.notice).toContainText("moves");
  await app.openFile('{"grid": ["#oo."], "max_steps": -1}');
  await expect(app.notice).toContainText("max_steps");
  await app.expectRows(INITIAL_ROWS);
  await app.openFile('{"grid": [["#", "o", "o", "."]], "include_moves": true}');
  await app.expectRows(["#oo."]);
  await app.expectVerdict("Solved in 2 moves");
  await app.openFile('{"grid": ["2.0,1.0,3.0"], "max_steps": 4}');
  await app.expectRows(["213"]);
});

test("a generated level opens unchanged, with no limit unless it has max_steps", async ({ app, request }) => {
  await app.open("box-delivery", INITIAL_ROWS, 3);
  const response = await request.post("two-coins/generate", { data: { rows: 8, columns: 8, steps: 12, seed: 1 } });
  await app.paste(await response.text());
  await app.expectRows((await response.json()).grid);
  await app.expectVerdict("Solved in 12 moves");
  await expect(app.getField("Move limit")).toHaveValue("");

  await app.openFile('{"grid": ["2113"], "steps": 8, "moves": "DLURDDDR", "seed": 0, "max_steps": 5}');
  await app.expectVerdict("Solved in 1 move");
  await expect(app.getField("Move limit")).toHaveValue("5");
  await app.openFile('{"grid": ["213"], "steps": 8, "moves": "DLURDDDR"}');
  await expect(app.notice).toContainText("Could not open");
  await app.expectRows(["2113"]);
});

test("a dropped file opens", async ({ app, page }) => {
  await app.open("box-delivery", INITIAL_ROWS);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["2,1,1,3\n"], "level.csv", { type: "text/csv" }));
    return transfer;
  });
  await app.board.dispatchEvent("drop", { dataTransfer });
  await app.expectRows(["2113"]);
});

test("a one-line file without a line break opens", async ({ app }) => {
  await app.open("box-delivery", INITIAL_ROWS);
  await app.openFile("2113");
  await app.expectRows(["2113"]);
  await app.openFile(Buffer.from("\ufeff213", "utf16le"));
  await app.expectRows(["213"]);
});

test("an edit or a move cancels a pending paste", async ({ app }) => {
  await app.open("box-delivery", INITIAL_ROWS);
  for (const action of [() => app.drag([0, 1]), () => app.click("Play", "Right")]) {
    await expect(app.waiting).toBeHidden();
    const { intercepted } = await app.interceptRequest("box-delivery");
    await app.paste("2113");
    await app.expectAborted(await intercepted, action);
    await expect(app.notice).toContainText("Could not open the pasted text. It would have replaced newer work.");
    await app.expectRows(["20111", "11113"]);
  }
});
