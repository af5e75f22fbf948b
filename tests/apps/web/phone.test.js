// A phone: what a finger does, and what fits on the screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HORSE_WINS, PHONE, ownServer, visit } from "./browser.js";

const SLOW_TO_BUILD = "2bakab2/9/9/9/9/9/4P4/9/9/1N2K4 w";
const TABS = ["map", "practice", "editor", "book", "tables", "explore"];
const BOARD = ["#fen", "#verdict", "#point-a9", "#point-i0", "#flip", "#tabs"];

test("Remove stays in hand after a king, a sliding tap and a drag", async (t) => {
  const fen = "3aka3/9/9/P8/9/4N4/9/9/9/4K4 w";
  const user = await visit(t, { fen, tab: "editor" }, PHONE);
  await user.press("tool-erase", "point-e9");
  await user.slide("point-f9", 8, 0);
  await user.touchDrag("point-a6", "point-b6");
  await user.slide("point-b6", 0, 15);
  assert.equal(await user.fen(), HORSE_WINS);
  assert.equal(await user.page.getAttribute("#tool-erase", "aria-pressed"), "true");
  await user.press("tool-erase");
  await user.touchDrag("point-e4", "verdict");
  await user.touchDrag("point-e0", "verdict");
  assert.equal(await user.fen(), "3ak4/9/9/9/9/9/9/9/9/4K4 w");
});

test("a swipe from the palette places a piece only if it ends on a point", async (t) => {
  const user = await visit(t, { fen: HORSE_WINS, tab: "editor" }, PHONE);
  await user.slide("tool-r", 0, -60);
  await user.slide("tool-R", 120, 0);
  await user.press("point-a5");
  assert.equal(await user.fen(), HORSE_WINS);
  await user.touchDrag("tool-a", "point-f9");
  await user.touchDrag("point-e4", "point-e6");
  await user.slide("tool-P", 8, 0);
  await user.press("point-a5");
  assert.equal(await user.fen(), "3aka3/9/9/4N4/P8/9/9/9/9/4K4 w");
});

test("sliding taps choose a piece and capture with it", async (t) => {
  const user = await visit(t, { fen: "3ak4/1N7/9/9/9/9/9/9/9/5K3 w" }, PHONE);
  await user.slide("point-b8", 8, 0);
  await user.slide("point-d9", 0, 8);
  assert.equal(user.field("moves"), "b8d9");
});

test("the first moves are in sight, and no button moves as the game goes on", async (t) => {
  const user = await visit(t, { fen: `${HORSE_WINS} - - 110 60` }, PHONE);
  const places = () =>
    Promise.all(["point-a0", "forward", "tab-map", "moves li:first-child"].map(user.centre));
  const first = await places();
  assert.deepEqual(await user.outOfSight(...BOARD, "#moves li:nth-child(3)"), []);
  for (let ply = 1; ply <= 9; ply++) {
    await user.press("moves li:first-child button");
    assert.deepEqual(await places(), first);
    assert.deepEqual(await user.outOfSight(`#ply-${ply}`), []);
  }
});

test("Set up's tools and reasons, and the next study, are on the board's screen", async (t) => {
  const user = await visit(t, { fen: HORSE_WINS, tab: "editor" }, PHONE);
  await user.press("tool-b", "point-e6");
  assert.deepEqual(await user.outOfSight(...BOARD, "#verdict p", "#tool-K", "#tool-b",
    "#tool-erase", "#clear", "#turn-black", "#undo"), []);
  await user.go(user.linkTo({ fen: HORSE_WINS, tab: "practice", studies: "KNvKB" }));
  await user.press("next-study", "next-study");
  assert.equal(await user.text(".studies [aria-pressed=true]"), "2");
  assert.deepEqual(await user.outOfSight(...BOARD, "#next-study", "#hint"), []);
});

test("a build's offer, and then its progress and Cancel, are in view in every tab", async (t) => {
  const server = await ownServer(t, [], "--generate");
  const user = await visit(t, { fen: SLOW_TO_BUILD }, { server, ...PHONE });
  const inEveryTab = async (...selectors) => {
    for (const tab of TABS) {
      await user.press(`tab-${tab}`);
      assert.deepEqual(await user.outOfSight(...selectors), [], tab);
      await user.page.$eval("#panel", (panel) => panel.scrollTo(0, panel.scrollHeight));
      assert.deepEqual(await user.outOfSight(...selectors), [], tab);
    }
  };
  await inEveryTab("#build");
  // A real build would keep the processor busy, and might end too soon.
  await user.page.route(/page\/(progress|build)/, (route) => route.fulfill(
    { json: { state: "running", material: "KNPvKAABB", share: 0.4, seconds_left: 9 } }));
  await user.press("build");
  await inEveryTab("#offer progress", "#cancel-build");
});
