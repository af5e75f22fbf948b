// The board, and the Moves and Map tabs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HORSE_WINS, PHONE, ROOKS_DRAW, ROOK_WINS, ask, visit } from "./browser.js";

const SOLDIER_WINS = "9/9/4k4/9/9/9/P8/9/9/3K5 w";
const MUST_CAPTURE = "3k5/3P5/9/9/9/9/9/9/4K4/N8 b";
const WINS_BY_RULE = "9/3k5/9/9/9/4R4/9/3r1C3/4K4/9 w";

test("the map shows where a soldier must stand", async (t) => {
  const user = await visit(t, { fen: SOLDIER_WINS });
  await user.press("tab-map", "point-a3");
  assert.equal(await user.text("#point-a3 .mark.win"), "+19");
  assert.equal(await user.text("#point-a9 .mark.draw"), "=");
  assert.equal(await user.count("#point-b3 .mark"), 0);

  const { points } = await ask("api/map", { fen: SOLDIER_WINS, point: "a3" });
  const shown = await user.page.$$eval("#board .mark", (marks) =>
    marks.map((mark) => [mark.closest("button").id, mark.classList[1]]));
  assert.deepEqual(Object.fromEntries(shown), Object.fromEntries(
    Object.entries(points).map(([point, { result }]) => [`point-${point}`, result])));

  await user.press("point-a9");
  assert.equal(await user.fen(), "P8/9/4k4/9/9/9/9/9/9/3K5 w");
  await user.press("point-a3", "point-e7"); // the black king's map is from Black's side
  assert.equal(await user.text("#point-e7 .mark.loss"), "−19");
});

test("the best line is played, stepped through and shared", async (t) => {
  const start = "9/5k3/9/9/5n3/9/9/9/1R7/5K3 w"; // won in 3 plies
  const user = await visit(t, { fen: start });
  await user.press("best-line");
  await user.page.waitForSelector("#ply-3[aria-current]");
  assert.equal(await user.count(".moves li"), 0);
  await user.press("first");
  assert.equal(await user.fen(), start);
  await user.page.keyboard.press("End");
  await user.idle();
  await user.press("back", "back", "forward", "flip");
  assert.match(await user.text("#verdict"), /mate in 1 move \(1 ply\)/);

  const fen = await user.fen();
  await user.go(user.page.url());
  assert.equal(await user.fen(), fen);
  assert.equal(await user.count(".record button"), 3);
  assert.equal(await user.page.getAttribute(".points > :first-child", "id"), "point-i0");
});

test("a pasted game is read, and a piece can be dragged", async (t) => {
  const user = await visit(t, { fen: SOLDIER_WINS });
  await user.paste(`position fen ${ROOKS_DRAW} - - 0 1 moves 车五平四`);
  assert.match(await user.text("#verdict"), /Draw.*Black to move.*in check/);
  await user.page.dragAndDrop("#point-f7", "#point-e7");
  await user.idle();
  assert.equal(await user.fen(), "9/9/4k4/9/9/9/9/9/r8/3K1R3 w - - 2 2");
});

test("a finger drags a piece, and the page stays still", async (t) => {
  const user = await visit(t, { fen: HORSE_WINS }, PHONE);
  await user.touchDrag("point-e4", "point-d6");
  assert.equal(await user.fen(), HORSE_WINS); // the kings would face;
  await user.touchDrag("point-e0", "point-f0");
  assert.equal(user.field("moves"), "e0f0");
  await user.touchDrag("point-e9", "point-e8");
  await user.touchDrag("point-e4", "point-d6");
  assert.equal(user.field("moves"), "e0f0 e9e8 e4d6");
  assert.equal(await user.page.$eval("html", (root) => root.scrollTop), 0);
});

test("a dragged piece follows the mouse", async (t) => {
  const user = await visit(t, { fen: ROOK_WINS });
  const [from, to] = [await user.centre("point-e2"), await user.centre("point-a5")];
  await user.page.mouse.move(from.x, from.y);
  await user.page.mouse.down();
  await user.page.mouse.move(to.x, to.y, { steps: 2 });
  const carried = await user.centre("carried");
  assert.ok(Math.hypot(carried.x - to.x, carried.y - to.y) < 2);
  await user.page.mouse.up();
  await user.idle();
  assert.equal(await user.fen(), ROOK_WINS); // a rook cannot go there
});

test("a third repetition is marked beforehand, and ends the game", async (t) => {
  const user = await visit(t, { fen: HORSE_WINS, moves: "e0f0 e9e8 f0e0 e8e9 e0f0 e9e8 f0e0" });
  assert.match(await user.text("#move-e8e9"), /third repetition.*Draw/);
  assert.match(await user.text("#verdict"), /^Draw.*past a third repetition.*a win for Red/);
  await user.press("back");
  assert.match(await user.text("#move-f0e0"), /leads to a third repetition.*Draw/);
  await user.press("forward", "move-e8e9");
  assert.match(await user.text("#verdict"), /Draw.*three times/);
  assert.equal(await user.count(".moves li"), 0);
  await user.play("e0f0");
  assert.equal(await user.fen(), HORSE_WINS);
});

test("a distance by rule is explained, and the arrow is Best line's move", async (t) => {
  const user = await visit(t, { fen: WINS_BY_RULE });
  const { moves } = await ask("page/line", { fen: WINS_BY_RULE });
  assert.match(await user.text("#panel"),
    new RegExp(`23 plies counts neither.*takes ${moves.length} plies`));
  assert.equal(await user.arrow(), moves[0].move);
  await user.press("tab-map", "point-e4");
  assert.match(await user.text("#legend-by-rule"), /Dashed: by rule/);
});

test("Best line plays on after Flip", async (t) => {
  const user = await visit(t, { fen: WINS_BY_RULE });
  const { moves } = await ask("page/line", { fen: WINS_BY_RULE });
  await user.page.clock.install({ time: 0 });
  await user.page.clock.pauseAt(3_600_000); // or a slow machine would miss a step
  await user.press("best-line", "flip");
  assert.equal(user.field("moves"), moves.map(({ move }) => move).join(" "));
  assert.equal(user.field("ply"), "1");
  await user.page.clock.fastForward(1000);
  await user.idle();
  assert.equal(user.field("ply"), "2");
});

test("a double click plays one move, and Enter keeps the focus among the moves", async (t) => {
  const user = await visit(t, { fen: HORSE_WINS, moves: "e0f0" });
  const { x, y } = await user.centre("moves li:first-child");
  await user.page.mouse.move(x, y);
  for (const clickCount of [1, 2]) {
    await user.page.mouse.down({ clickCount });
    await user.page.mouse.up({ clickCount });
    await user.idle();
  }
  assert.equal(await user.count(".record button"), 2);
  await user.page.focus(".moves button");
  for (const plies of [3, 4]) {
    await user.page.keyboard.press("Enter");
    await user.idle();
    assert.equal(await user.count(".record button"), plies);
  }
});

test("the board is one stop for Tab, and is played with the arrows", async (t) => {
  const user = await visit(t, { fen: HORSE_WINS });
  const { keyboard } = user.page;
  const tabTo = async (selector) => {
    let presses = 0;
    for (; presses < 120 && !(await user.count(`${selector}:focus`)); presses++) {
      await keyboard.press("Tab");
    }
    return presses;
  };
  assert.ok(await tabTo("#moves button") <= 16);
  await user.reload();
  await tabTo("#point-e0");
  for (const key of ["Enter", "ArrowRight", "Enter"]) await keyboard.press(key).then(user.idle);
  assert.equal(user.field("moves"), "e0f0");
  await user.play("e9e8");
  await keyboard.press("ArrowLeft").then(user.idle);
  assert.equal(user.field("ply"), "1");
});

test("a forced capture is not worded as a distance of 0", async (t) => {
  const user = await visit(t, { fen: MUST_CAPTURE, metric: "dtc" });
  assert.match(await user.text("#verdict"), /can only capture/);
  assert.doesNotMatch(await user.text("main"), /\b0 plies/);
});

test("a server that hangs is announced, and can be left waiting", async (t) => {
  const user = await visit(t, { fen: HORSE_WINS });
  await user.page.route(/page\/view.*e0f0/, () => {});
  await user.page.click("#move-e0f0");
  await user.page.waitForSelector("#waiting:has-text('Waiting for the server')");
  await user.press("move-e0d0");
  assert.equal(user.field("moves"), "e0d0");
  assert.equal(await user.text("#waiting"), "");
});

test("a Chinese phone gets Chinese, and nothing sticks out", async (t) => {
  const phone = { locale: "zh-CN", viewport: { width: 320, height: 640 }, isMobile: true };
  const user = await visit(t, { fen: ROOK_WINS }, phone);
  assert.match(await user.text("#verdict"), /红胜.*9 步/);
  assert.equal(await user.text("#move-e2e1 b"), "车五退一");
  for (const id of ["tab-map", "tab-practice", "tab-editor", "tab-tables", "language"]) {
    await user.press(id);
    assert.equal(await user.page.$eval("html", (root) => root.scrollWidth), 320, id);
  }
  assert.match(await user.text("#verdict"), /Red wins/);
});

test("a win in the table that the game has lost is shown as a loss", async (t) => {
  const fen = "4R4/3k5/9/9/9/5C3/9/9/4K4/3r5 w";
  const user = await visit(t, { fen, moves: "e9e8 d8d9 e8e9 d9d8 e9e8 d8d9" });
  assert.match(await user.text("#move-e8e9"), /banned repetition.*Loss/);
  await user.press("move-e8e9");
  assert.match(await user.text("#verdict"), /^Black wins.*too often.*a win for Red/);
});
