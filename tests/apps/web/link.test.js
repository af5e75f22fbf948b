// The link as the page's state: Back, reloading, and what is pasted.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HORSE_WINS, ROOK_WINS, visit } from "./browser.js";

const GAME = "e0f0 e9e8 e4c5 e8e9";

test("Back brings the game back after Map and Load, and then undoes its moves", async (t) => {
  const user = await visit(t, { fen: HORSE_WINS });
  for (const move of GAME.split(" ")) await user.play(move);
  const fen = await user.fen();
  await user.press("tab-map", "point-c5", "point-a0");
  assert.notEqual(await user.fen(), fen);
  await user.back();
  assert.deepEqual([await user.fen(), user.field("moves")], [fen, GAME]);
  await user.back();
  await user.paste(ROOK_WINS);
  await user.back();
  assert.deepEqual([await user.fen(), await user.count(".record button")], [fen, 4]);
  await user.back();
  assert.equal(await user.count(".record button"), 3);
});

test("a reload shows the same in every tab", async (t) => {
  const user = await visit(t, { fen: HORSE_WINS, moves: GAME });
  const shown = async () => [await user.page.innerText("main"), await user.fen(), user.page.url(),
    await user.page.$$eval("#board button", (points) => points.map(({ title }) => title))];
  for (const presses of [
    ["back", "back", "flip", "metric-dtc"],
    ["tab-map", "point-e4"],
    ["tab-practice", "studies"],
    ["tab-editor", "tool-b", "point-e6", "turn-black"],
    ["tab-tables", "table-KNvKA"],
  ]) {
    await user.press(...presses);
    const before = await shown();
    await user.reload();
    assert.deepEqual(await shown(), before, presses[0]);
  }
});

test("moves in Chinese, moves before a capture and the page's own link are read", async (t) => {
  const user = await visit(t, { fen: ROOK_WINS });
  await user.paste(`${HORSE_WINS} 帅五平六 将5进1`);
  assert.equal(user.field("moves"), "e0d0 e9e8");
  const link = user.page.url();
  await user.paste(`${ROOK_WINS} moves e2i2 f7e7 i2i0 e7e8`);
  assert.equal(await user.count(".record button"), 4);
  await user.paste(link);
  assert.equal(user.page.url(), link);
});

test("the move counter outlasts a move and a reload", async (t) => {
  const user = await visit(t, { fen: ROOK_WINS });
  await user.paste(`${HORSE_WINS} - - 110 60`);
  assert.match(await user.text("#verdict"), /60-move limit/);
  await user.play("e0f0");
  assert.match(await user.text("#verdict"), /60-move limit/);
  await user.reload();
  assert.match(await user.text("#verdict"), /60-move limit/);
  assert.match(await user.fen(), / b - - 111 60$/);
  await user.paste(`${HORSE_WINS} - - 0 1`);
  assert.equal(await user.fen(), `${HORSE_WINS} - - 0 1`);
  for (const move of GAME.split(" ").slice(0, 2)) await user.play(move);
  assert.match(await user.fen(), / w - - 2 2$/);
});

test("a damaged link shows its good moves and the reason, and is left as it is", async (t) => {
  const user = await visit(t, { fen: ROOK_WINS });
  for (const [moves, plies, reason] of [
    ["e0f0 e9e8 e4c", 2, /'e4c' is no move/],
    ["e0f0 e9e8 e4e5", 2, /e4e5/],
    ["e0f0 e9e8 e4c5.", 3, /punctuation/],
  ]) {
    const link = user.linkTo({ fen: HORSE_WINS, moves });
    await user.go(link);
    assert.match(await user.text("#verdict"), /Red wins/);
    assert.equal(await user.count(".record button"), plies);
    assert.match(await user.text("#remark"), reason);
    assert.equal(user.page.url(), link);
  }
});

test("a link to an illegal diagram opens it in Set up, with the reason", async (t) => {
  const fen = "4k4/9/9/9/9/9/9/H8/9/4K4 w";
  const user = await visit(t, { fen });
  await user.press("language", "language");
  assert.match(await user.text("#verdict"), /kings face each other/);
  assert.deepEqual([await user.fen(), user.field("tab")], [fen, "editor"]);
  await user.play("e0d0");
  await user.reload();
  await user.press("done");
  assert.equal(await user.fen(), "4k4/9/9/9/9/9/9/N8/9/3K5 w");
  assert.equal(await user.text("#remark"), "");
});

test("a link that is cut before its side says that Red was assumed", async (t) => {
  const fen = HORSE_WINS.slice(0, -2);
  const user = await visit(t, { fen });
  await user.reload();
  assert.match(await user.text("#remark"), /Red was assumed/);
  await user.press("black-moves");
  assert.deepEqual([await user.fen(), await user.text("#remark")], [`${fen} b`, ""]);
});

test("a pasted link gives its view, whatever a chat has added", async (t) => {
  const user = await visit(t, { fen: HORSE_WINS, moves: GAME, ply: 2, tab: "map", point: "e4" });
  const link = user.page.url();
  for (const text of [`${link}&from=singlemessage`, `${link}&from=singlemessage&isappinstalled=0`,
    `${link}。`, `看这个：${link}）。`]) {
    await user.paste(ROOK_WINS);
    await user.paste(text);
    assert.equal(user.page.url(), link, text);
  }
  await user.paste(`https://example.org/?fen=${HORSE_WINS}&moves=K5=4&theme=dark`);
  assert.equal(user.field("moves"), "e0f0");
});

test("Back leaves Flip and the metric as they were chosen", async (t) => {
  const user = await visit(t, { fen: HORSE_WINS });
  await user.press("move-e0f0", "flip", "metric-dtc");
  await user.back();
  assert.deepEqual(["moves", "flip", "metric"].map(user.field), [null, "1", "dtc"]);
});

test("flip=0 does not flip, and the language is remembered", async (t) => {
  const user = await visit(t, { fen: ROOK_WINS, flip: "0" });
  assert.equal(await user.page.getAttribute(".points > :first-child", "id"), "point-a9");
  await user.press("language");
  await user.go(user.linkTo({ fen: HORSE_WINS }));
  assert.match(await user.text("#verdict"), /红胜/);
});

test("text from a URL stays text", async (t) => {
  const markup = "<img/src=x/onerror=alert(1)>x";
  const user = await visit(t, { fen: ROOK_WINS, moves: markup });
  assert.ok((await user.text("#remark")).includes(markup));
  assert.equal(await user.count("img"), 1); // the page's own icon
  const rest = Object.fromEntries(
    "ply point metric lang side from studies setup filter open book record".split(" ")
      .map((name) => [name, markup]));
  for (const [fen, tab] of [[markup, markup], [ROOK_WINS, "practice"], [ROOK_WINS, "tables"]]) {
    await user.go(user.linkTo({ fen, tab, ...rest }));
    assert.equal(await user.count("img"), 1);
  }
});

test("the server's reasons are in the page's language", async (t) => {
  const fen = "4k4/9/9/9/9/9/9/9/9/4K4 w";
  for (const [lang, reason] of [["zh", /将帅在五路照面/], ["en", /kings face each other on file e/]]) {
    assert.match(await (await visit(t, { fen, lang })).text("#remark"), reason);
  }
});
