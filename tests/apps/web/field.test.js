// The text field, and the notices.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HORSE_WINS, ROOK_WINS, filesOf, ownServer, visit } from "./browser.js";

const GAME = `${HORSE_WINS} 1. 帅五平六 将5进1 2. 马五进七 将5进1`;

test("a result may end a pasted game, and the moves before a bad one are played", async (t) => {
  const user = await visit(t, { fen: ROOK_WINS });
  for (const [end, remark] of [
    [" 红胜"], [" 1-0"], ["（红胜）"], [", 1/2-1/2"], [" *"], [" Red wins."],
    [" 3. 马七", /stops after 4 plies.*马七/],
    [" 3. 车一进一 1-0", /stops after 4 plies.*move 5/],
    [" 3. K6=", /stops after 4 plies.*K6=/],
  ]) {
    await user.paste(ROOK_WINS);
    await user.paste(GAME + end);
    assert.equal(user.field("moves"), "e0d0 e9e8 e4c5 e8e7", end);
    assert.match(await user.text("#remark"), remark ?? /^$/, end);
    assert.equal(await user.fen() === GAME + end, remark !== undefined, end);
  }
});

test("a garbled text stays, with the reason and an example, until another loads", async (t) => {
  const cut = "3ak4/4a4/4b4/9/";
  const user = await visit(t, { fen: cut });
  await user.press("point-e4", "language", "language");
  assert.equal(await user.fen(), cut);
  await user.reload();
  assert.equal(await user.fen(), cut);
  assert.match(await user.text("#verdict"), /cannot be read.*5 ranks/);
  assert.match(await user.text("#remark"), /Mend it and press Load/);
  await user.press("example");
  assert.deepEqual([await user.fen(), await user.text("#remark")], [HORSE_WINS, ""]);

  await user.paste("不是局面");
  await user.press("point-e0");
  assert.match(await user.text("#verdict"), /cannot be read/);
  assert.doesNotMatch(await user.text("#verdict"), /Red wins|\?\?/);
  await user.press("point-f0");
  assert.match(await user.text("#remark"), /cannot be read/);
  assert.deepEqual([await user.fen(), user.field("moves")], ["不是局面", "e0f0"]);
  await user.press("dismiss");
  assert.equal(await user.fen(), "3ak4/9/9/9/9/4N4/9/9/9/5K3 b");
});

test("a click selects the text, and what is typed outlasts Best line's moves", async (t) => {
  const user = await visit(t, { fen: HORSE_WINS });
  await user.page.clock.install({ time: 0 });
  await user.page.clock.pauseAt(3_600_000);
  const step = () => user.page.clock.fastForward(1000).then(user.idle);
  await user.press("best-line", "fen");
  await step();
  await user.page.keyboard.insertText(ROOK_WINS);
  await step();
  assert.deepEqual([await user.fen(), user.field("ply")], [ROOK_WINS, "3"]);
});

test("text outlasts a server that is down, and the notice goes when it is back", async (t) => {
  const server = await ownServer(t, filesOf("KNvKA", "KNvK"));
  const user = await visit(t, { fen: HORSE_WINS }, { server });
  await server.stop();
  await user.paste(ROOK_WINS);
  assert.match(await user.text("#notice"), /does not answer/);
  await server.restart();
  await user.page.waitForSelector("#notice:empty", { state: "attached" });
  assert.equal(await user.fen(), ROOK_WINS);
});

test("a notice fades", async (t) => {
  const user = await visit(t, { fen: HORSE_WINS, tab: "editor" });
  await user.press("tool-erase", "point-e0");
  assert.match(await user.text("#notice"), /king can be moved/);
  await user.page.$eval("#notice", (notice) => notice.getAnimations()[0].finish());
  assert.ok(await user.page.isHidden("#notice"));
  await user.press("point-e9");
  assert.equal(await user.page.$eval("#notice", (notice) => notice.getAnimations().length), 1);
});
