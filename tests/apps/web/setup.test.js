// The Set up tab.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HORSE_WINS, ROOK_WINS, ask, visit } from "./browser.js";

test("a position set up by hand is played to mate", async (t) => {
  const user = await visit(t, {});
  await user.press("tab-editor", "clear", "turn-red", "tool-R", "point-e2", "tool-n", "point-i0",
    "tool-n", "point-e9", "point-f7");
  assert.equal(await user.fen(), ROOK_WINS);
  await user.press("done");
  assert.match(await user.text("#verdict"), /Red wins.*mate in 5 moves \(9 plies\)/);

  const { moves } = await ask("api/probe", { fen: ROOK_WINS });
  assert.deepEqual(await user.page.locator(".moves code").allTextContents(),
    moves.map(({ move }) => move));
  assert.equal(await user.count("#board .mark"), moves.length);
  assert.equal(await user.count("#board .mark.win"),
    moves.filter((m) => m.result === "win").length);

  for (let ply = 0; ply < 9; ply++) await user.play(await user.text(".moves code"));
  assert.match(await user.text("#verdict"), /Red wins.*(Checkmate|Stalemate)/);
  assert.equal(await user.count(".moves li"), 0);
});

test("a king stays, a placed piece moves, and each edit can be undone", async (t) => {
  const user = await visit(t, { fen: HORSE_WINS, tab: "editor" });
  await user.press("tool-k", "point-e9");
  assert.equal(await user.fen(), HORSE_WINS);
  await user.press("tool-P", "point-a6", "point-e9", "point-e8");
  assert.equal(await user.fen(), "3a5/4k4/9/P8/9/4N4/9/9/9/4K4 w");
  await user.press("tool-p", "point-i3", "point-e4", "point-e5");
  assert.equal(await user.fen(), "3a5/4k4/9/P8/4N4/9/8p/9/9/4K4 w");
  await user.press("undo", "undo", "undo", "undo");
  assert.equal(await user.fen(), HORSE_WINS);
  assert.ok(await user.page.isDisabled("#undo"));
});

test("Undo goes back past the browser's history, and stops at the first diagram", async (t) => {
  const user = await visit(t, { fen: HORSE_WINS });
  const clickAtOnce = (ids) => user.page.$eval("html",
    (root, all) => all.forEach((id) => root.querySelector(`#${id}`).click()), ids).then(user.idle);
  await user.press("tab-editor", "tool-P", "point-a6");
  await clickAtOnce(Array(27).fill(["point-a6", "point-b6", "point-b6", "point-a6"]).flat());
  await user.reload();
  await clickAtOnce(Array(54).fill("undo"));
  assert.equal(await user.fen(), "3ak4/9/9/P8/9/4N4/9/9/9/4K4 w");
  await clickAtOnce(Array(3).fill("undo"));
  assert.deepEqual([await user.fen(), user.field("tab")], [HORSE_WINS, "editor"]);
  assert.ok(await user.page.isDisabled("#undo"));
});

test("a pasted diagram with a king too many can be mended", async (t) => {
  const user = await visit(t, { fen: ROOK_WINS });
  await user.paste("3akk3/9/9/9/9/4N4/9/9/9/4K4 w");
  await user.press("tool-erase", "point-f9", "done");
  assert.equal(await user.fen(), HORSE_WINS);
});

test("an illegal piece is marked, and does not keep the user in Set up", async (t) => {
  const user = await visit(t, { fen: ROOK_WINS, tab: "editor" });
  await user.press("tool-b", "point-e6");
  assert.deepEqual(await user.texts("#board .faulty"), ["象"]);
  assert.match(await user.text("#verdict"), /marked Black elephant can never stand there/);
  await user.press("tab-explore");
  assert.equal(await user.fen(), ROOK_WINS);
  assert.match(await user.text("#notice"), /Set up still has it/);
  await user.press("tab-editor");
  assert.equal(await user.text("#point-e6"), "象");
});
