// The Practice tab.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HORSE_WINS, ROOKS_DRAW, ROOK_WINS, ask, visit, xqtb } from "./browser.js";

const FORTRESS = "2bak4/4a4/4b4/9/9/9/9/9/9/R2K5 b";

/** Runs the page's timers ahead, so that the tables reply at once. */
async function practise(t, query) {
  const user = await visit(t, { ...query, tab: "practice" });
  await user.page.clock.install();
  const answer = async (move) => {
    await user.play(move);
    await user.page.clock.fastForward(1000);
    await user.idle();
  };
  const hint = () => user.press("hint").then(user.arrow);
  return { ...user, answer, hint };
}

test("practice tells of a slip, takes it back, and lets the user win", async (t) => {
  const user = await practise(t, { fen: ROOK_WINS });
  assert.match(await user.text("#verdict"), /Find the win/);
  assert.equal(await user.count("#board .mark"), 0);
  const { moves } = await ask("api/probe", { fen: ROOK_WINS });
  await user.play(moves.at(-1).move);
  assert.match(await user.text("#verdict"), /You let the win slip/);
  assert.equal(await user.arrow(), moves[0].move);
  await user.press("side-red", "take-back");
  assert.equal(await user.fen(), ROOK_WINS);

  for (let move = 0; move < 5; move++) {
    await user.answer((await ask("api/probe", { fen: await user.fen() })).moves[0].move);
  }
  assert.match(await user.text("#verdict"), /You won/);
});

test("practice tells of a draw that is lost by perpetual check", async (t) => {
  const moves = "e0f0 f7e7 f0e0 e7f7 e0f0 f7e7";
  const user = await visit(t, { fen: ROOKS_DRAW, moves, tab: "practice" });
  assert.match(await user.text("#verdict"), /Hold the draw/);
  await user.play("f0e0");
  await user.said("You let the draw slip");
});

test("a fortress is held to the end of a drawn game, and the tables keep their rook", async (t) => {
  const user = await practise(t, { fen: `${FORTRESS} - - 90 46` });
  assert.match(await user.text("#verdict"), /Hold the draw/);
  while (await user.page.isEnabled("#hint")) await user.answer(await user.hint());
  assert.match(await user.text("#verdict"), /^Draw.*(move limit|three times)/);
  assert.match(await user.fen(), /R/);
  assert.ok(await user.count(".record button") >= 8);
});

test("after moves that went round in circles, hints still lead to the win", async (t) => {
  const user = await practise(t, { fen: HORSE_WINS });
  for (const move of ["e0f0", "e4c5", "c5a6", "a6c5", "c5b7"]) await user.answer(move);
  while (await user.page.isEnabled("#hint")) {
    await user.press("hint");
    if (await user.count("#go-back")) await user.press("go-back");
    else await user.answer(await user.arrow());
  }
  assert.match(await user.text("#verdict"), /You won/);
});

test("practice tells of a win that can no longer avoid a repetition", async (t) => {
  const user = await practise(t, { fen: "9/4k4/b8/9/N8/9/9/9/9/5K3 w" });
  for (const move of ["a5b7", "f0f1", "f1f2", "f2f1", "f1f0"]) await user.answer(move);
  assert.match(await user.text("#verdict"), /You let the win slip.*third repetition/);
});

test("a hint says how far to go back when the win is gone", async (t) => {
  const user = await practise(t, { fen: `${ROOK_WINS} - - 110 56` });
  await user.answer("e2e3");
  assert.match(await user.text("#verdict"), /You let the win slip.*60-move limit/);
  await user.press("play-on");
  await user.page.clock.fastForward(1000);
  await user.idle();
  await user.answer("e3e4");
  await user.press("hint");
  assert.match(await user.text("#verdict"), /The win is gone.*Go back \d moves? to win/);
  await user.press("go-back");
  while (await user.page.isEnabled("#hint")) await user.answer(await user.hint());
  assert.match(await user.text("#verdict"), /You won/);
});

test("a slip outlasts a look at Moves and a reload", async (t) => {
  const user = await visit(t, { fen: ROOK_WINS, tab: "practice" });
  await user.play((await ask("api/probe", { fen: ROOK_WINS })).moves.at(-1).move);
  await user.press("tab-explore", "tab-practice");
  await user.reload();
  assert.match(await user.text("#verdict"), /You let the win slip/);
  assert.equal(await user.text(".choices [aria-pressed=true]"), "Red");
  await user.press("take-back");
  assert.equal(await user.fen(), ROOK_WINS);
});

test("an exercise does not wait for its list of studies, which marks it as solved", async (t) => {
  const user = await practise(t, { fen: HORSE_WINS, studies: "KNvKB" });
  const { studies: [{ fen }] } = await ask("page/studies", { material: "KNvKB" });
  await user.press("next-study");
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await user.page.route(/page\/studies/, (route) => released.then(() => route.continue()));
  await user.reload();
  assert.deepEqual([await user.fen(), await user.count("#study-1")], [fen, 0]);
  while (await user.page.isEnabled("#hint")) await user.answer(await user.hint());
  release();
  await user.page.waitForSelector("#study-1.solved");
  await user.press("next-study");
  await user.reload();
  await user.page.waitForSelector("#study-2");
  assert.deepEqual(await user.texts(".solved"), ["1 ✓"]);
});

test("the studies on offer are those of theory", async (t) => {
  const { studies } = xqtb("theory", "KRvKAABB", "--studies", "12");
  const user = await practise(t, { fen: FORTRESS });
  await user.press("studies");
  await user.page.waitForSelector("#study-1");
  assert.equal(await user.count(".studies button"), studies.length);
  for (const number of [1, studies.length]) {
    await user.press(`study-${number}`);
    assert.equal(await user.fen(), studies[number - 1].fen);
    assert.equal(await user.hint(), studies[number - 1].move);
  }
});
