// The Tables tab, and tables that are missing.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { HORSE_WINS, ROOK_WINS, addTables, ask, filesOf, ownServer, visit } from "./browser.js";

const OPENING = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";
const SLOW_TO_BUILD = "2bakab2/9/9/9/9/9/4P4/9/9/1N2K4 w";

test("a table's histogram and longest win are one click away", async (t) => {
  const user = await visit(t, { tab: "tables" });
  await user.page.fill("#filter", "krvkn").then(user.idle);
  const { tables } = await ask("api/tables", {});
  assert.deepEqual(await user.texts(".material b"),
    tables.map(({ material }) => material).filter((material) => material.startsWith("KRvKN")));
  await user.press("table-KRvKN");
  const stats = await ask("api/stats", { material: "KRvKN" });
  assert.equal(await user.count(".stats section:first-child rect"),
    Object.keys(stats.red_to_move.dtm.histogram).length);
  assert.match(await user.text(".histogram"), /0510152025PositionsPlies to mate/);
  await user.press("longest-KRvKN");
  assert.match(await user.text("#verdict"), /Red wins.*25 plies/);
});

test("the filter takes Chinese names, one side, and letters without the v", async (t) => {
  const user = await visit(t, { tab: "tables" });
  for (const [filter, names] of [
    ["车对士象全", ["单车对士象全"]],
    ["车 士象全", ["单车对士象全"]],
    ["kaabb kr", ["单车对士象全"]],
    ["krkaabb", ["单车对士象全"]],
    ["馬兵", ["马兵对单将", "马兵对单士", "单车对马卒"]],
  ]) {
    await user.page.fill("#filter", filter).then(user.idle);
    assert.deepEqual(await user.texts(".material .chinese"), names, filter);
  }
  await user.page.fill("#filter", "马兵 士象全").then(user.idle);
  assert.match(await user.text("#offer"), /KNPvKAABB.wdl is not in/);
});

test("the missing sub-table is named, and the command given mends it", async (t) => {
  const server = await ownServer(t, filesOf("KNvKA"));
  const user = await visit(t, { fen: "3ak4/1N7/9/9/9/9/9/9/9/5K3 w" }, { server });
  assert.ok((await user.text("#offer")).includes(`KNvK.wdl is not in ${server.folder}.`));
  assert.match(await user.text("#offer"), /takes about .* of memory and .* of disk/);
  assert.equal(await user.count("#build"), 0);
  execSync(await user.text("#offer pre"),
    { env: { PATH: dirname(process.env.XQTB) }, stdio: "ignore" });
  await user.page.waitForSelector(".moves .badge");
  assert.equal(await user.count("#offer"), 0);
});

test("a server that is started again is seen to have --generate, or new tables", async (t) => {
  const server = await ownServer(t, []);
  const user = await visit(t, { fen: HORSE_WINS, lang: "zh" }, { server });
  assert.match(await user.text("#verdict"), /单马对单士（KNvKA）/);
  await server.stop();
  await server.restart("--generate");
  await user.page.waitForSelector("#build:has-text('单马对单士')");
  await server.stop();
  addTables(server.folder, filesOf("KNvKA", "KNvK"));
  await server.restart();
  await user.said("红胜");
});

test("a damaged table, even that of the board, leaves the others' statistics", async (t) => {
  const server = await ownServer(t, filesOf("KRvKN", "KNvKA"));
  const path = join(server.folder, "KRvKN.dtm");
  writeFileSync(path, readFileSync(path).subarray(0, 100));
  const user = await visit(t, { fen: ROOK_WINS, tab: "tables" }, { server });
  await user.press("table-KRvKN", "table-KNvKA");
  assert.match(await user.text("li:has(#table-KRvKN)"), /KRvKN is damaged/);
  assert.equal(await user.count("li:has(#table-KNvKA) .histogram"), 2);
  assert.match(await user.text("#verdict"), /KRvKN is damaged/);
});

test("the opening position's table is not offered", async (t) => {
  const user = await visit(t, { fen: OPENING });
  assert.match(await user.text("#offer"), /No machine can build/);
  assert.equal(await user.count("#offer pre"), 0);
});

test("practice with results alone warns that hints may make no progress", async (t) => {
  const server = await ownServer(t, ["KNvKA.wdl", "KNvK.wdl"]);
  const user = await visit(t, { fen: HORSE_WINS, tab: "practice" }, { server });
  assert.match(await user.text("#panel"), /hints keep the result, but may make no progress/);
});

test("with --generate an empty folder gives a first answer on one press", async (t) => {
  const server = await ownServer(t, [], "--generate");
  const user = await visit(t, {}, { server });
  assert.match(await user.text("#verdict"), /No table/);
  await user.press("build");
  await user.said("mate in");
  assert.ok(readdirSync(server.folder).includes("KNvKA.dtm"));
});

test("a build shows its progress, outlasts a reload and can be cancelled", async (t) => {
  const server = await ownServer(t, [], "--generate");
  const user = await visit(t, { fen: SLOW_TO_BUILD }, { server });
  await user.press("build");
  await user.reload();
  assert.match(await user.text("#offer"), /Building .*\d%/);
  await user.press("cancel-build");
  assert.equal(await user.count("#build"), 1);
  assert.match(await user.text("#verdict"), /No table/);
});
