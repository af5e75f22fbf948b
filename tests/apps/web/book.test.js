// The Book tab.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { HORSE_WINS, PHONE, ROOKS_DRAW, ROOK_WINS, ownServer, visit } from "./browser.js";

const BOOK = `[Event "Rook <b>and</b> horse"]
[FEN "${ROOK_WINS}"]
[Result "1-0"]

1. d0d1 {Waiting.} (1. e2e7 f7e7) (1. e2e1 f7f8) i0g1 1-0

[Event "Two rooks"]
[FEN "${ROOKS_DRAW}"]
[Result "1-0"]

[Event "Torn"]
[FEN "${HORSE_WINS}"]

1. a0a9 *
`;

async function choose(user, name, text) {
  const [chooser] =
    await Promise.all([user.page.waitForEvent("filechooser"), user.press("open-book")]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await user.idle();
}

/** A folder of these files, each a path and its content. */
function folderOf(t, files) {
  const top = mkdtempSync(join(tmpdir(), "xqtb-test-"));
  t.after(() => rmSync(top, { recursive: true }));
  const folder = join(top, "残局");
  mkdirSync(join(folder, "more"), { recursive: true });
  for (const [path, content] of files) writeFileSync(join(folder, path), content);
  return folder;
}

/** Drops files and folders on the page, as the desktop would. */
async function drop(user, files) {
  const session = await user.page.context().newCDPSession(user.page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }
}

const game = (tags, moves = "") =>
  `${Object.entries(tags).map(([name, value]) => `[${name} "${value}"]\n`).join("")}\n${moves}\n\n`;

test("a book's records and variations are stepped through, each with its verdict", async (t) => {
  const user = await visit(t, { fen: HORSE_WINS, tab: "book" }, PHONE);
  await choose(user, "棋谱.pgn", BOOK);
  assert.deepEqual(await user.texts(".contents .badge"), ["Confirmed", "Contradicted", "Error"]);
  assert.match(await user.text("#record-1"), /Rook <b>and<\/b> horse/);
  assert.match(await user.text("#record-2"), /Book: a win for Red · Tables: a draw/);
  assert.match(await user.text("#record-3"), /a0a9/);

  await user.press("record-1", "forward");
  assert.equal(await user.text("#comment"), "Waiting.");
  assert.equal(await user.text(".variations"), "1.K6+11-0(1.R5+5?0-11.R5-11-0)H9-71-0");
  assert.deepEqual(await user.outOfSight("#point-a9", "#forward", "#next-record",
    ".variations [aria-current]", "#comment"), []);
  assert.deepEqual(await user.texts(".commented"), ["1.K6+11-0"]);
  await user.press("finding-1");
  assert.equal(await user.arrow(), "d0d1");
  assert.deepEqual(await user.texts(".variations .main"), ["1.K6+11-0"]);
  assert.match(await user.text("#finding-1"),
    /turns a win for Red into a win for Black. Right was K6\+1/);
  assert.deepEqual([user.field("moves"), user.field("ply")], ["e2e7 f7e7", "1"]);
  const shown = await user.page.innerText("main");
  await user.reload();
  assert.equal(await user.page.innerText("main"), shown);
  await user.back();
  assert.equal(user.field("moves"), "d0d1 i0g1");

  await user.press("first");
  await user.play("e2e1");
  assert.equal(user.field("moves"), "e2e1 f7f8");
  await user.play("i0h2");
  await user.press("rejoin");
  assert.deepEqual([user.field("moves"), user.field("ply")], ["e2e1 f7f8", "1"]);
  await user.press("main-line");
  assert.deepEqual([user.field("moves"), user.field("ply")], ["d0d1 i0g1", "1"]);
  await user.press("next-record");
  assert.equal(await user.fen(), ROOKS_DRAW);
  const place = await user.centre("next-record");
  await user.press("next-record");
  assert.match(await user.text("#sheet"), /a0a9/);
  assert.deepEqual([await user.count("#board .piece"), await user.fen()], [0, ""]);
  assert.doesNotMatch(await user.text("#verdict"), /Draw/);
  assert.deepEqual(await user.centre("next-record"), place);
});

test("a long list has pages, and outlasts a file that is refused", async (t) => {
  const user = await visit(t, { fen: HORSE_WINS, tab: "book", book: "absent.txt" });
  assert.match(await user.text("#panel"), /does not have absent.txt/);
  await choose(user, "list.csv", `fen,result,title,price\n${`${ROOK_WINS},1-0,A,3\n`.repeat(52)}`);
  await user.press("next-page");
  await choose(user, "scan.pdf", "%PDF-1.4");
  assert.match(await user.text("#notice"), /cannot be read: PDF/);
  assert.deepEqual(await user.texts(".contents button > small"), ["51", "52"]);
  assert.match(await user.text("#panel"), /The column "price" is not used/);
  await choose(user, "list.csv", `${ROOKS_DRAW},1-0\n${ROOK_WINS},1-0\n`); // it was edited
  assert.deepEqual(await user.texts(".contents .badge"), ["Contradicted", "Confirmed"]);
  await user.back();
  await user.reload();
  assert.deepEqual(await user.texts(".contents button > small"), ["51", "52"]);
});

test("a folder, or several files, open as one book in order of name", async (t) => {
  const folder = folderOf(t, [
    ...Array.from({ length: 119 }, (_, i) => [`${i + 1}.fen`, `${ROOK_WINS}\n`]),
    ["120.json", JSON.stringify([{ fen: ROOK_WINS, result: "1-0", title: "As JSON" }])],
    ["cover.pdf", "%PDF-1.4"], ["more/torn.xqf", ""],
  ]);
  const user = await visit(t, { fen: HORSE_WINS });
  await drop(user, [folder]);
  await user.page.waitForSelector("#only-all:has-text('All 121')");
  assert.match(await user.text("#record-10"), /^1010.fen/);
  assert.match(await user.text("#panel"), /残局.*Passed over 1 file .*cover.pdf/);
  await user.press("next-page", "next-page");
  assert.match(await user.text("#record-120"), /As JSON.*Confirmed/);
  assert.match(await user.text("#record-121"), /more\/torn.xqf.*empty.*Error/);
  const digest = user.field("digest");

  await drop(user, ["2.fen", "1.fen", "3.fen"].map((name) => join(folder, name)));
  await user.page.waitForSelector("#only-all:has-text('All 3')");
  await user.page.setInputFiles("#book-folder", folder);
  await user.page.waitForSelector("#only-all:has-text('All 121')");
  assert.equal(user.field("digest"), digest);
});

test("a link that waits for its book finds it under another name", async (t) => {
  const sender = await visit(t, { fen: HORSE_WINS, tab: "book" });
  await choose(sender, "a.pgn", BOOK);
  await sender.press("record-1", "forward");
  const user = await visit(t, new URL(sender.page.url()).searchParams);
  await choose(user, "b.pgn", BOOK);
  assert.equal(await user.text("#comment"), "Waiting.");
});

test("the list keeps its place, and can be filtered to the contradicted", async (t) => {
  const user = await visit(t, { fen: HORSE_WINS, tab: "book" }, PHONE);
  const fens = Array.from({ length: 70 }, (_, i) => (i % 30 === 2 ? ROOKS_DRAW : ROOK_WINS));
  await choose(user, "list.csv", fens.map((fen) => `${fen},1-0\n`).join(""));
  await user.page.locator("#record-30").scrollIntoViewIfNeeded();
  const place = await user.centre("record-30");
  await user.press("record-30", "contents");
  assert.deepEqual(await user.centre("record-30"), place);
  await user.press("record-50", "next-record", "contents");
  assert.deepEqual(await user.outOfSight("#record-51[aria-current]"), []);

  await user.press("only-contradicted");
  await user.page.waitForSelector(".help:has-text('Contradicted: 3 of 70')");
  assert.deepEqual(await user.texts(".contents button > small"), ["3", "33", "63"]);
  await user.press("record-33", "next-record");
  assert.equal(user.field("record"), "63");
  assert.ok(await user.page.isDisabled("#next-record"));
  await user.press("contents");
  assert.equal(await user.count(".contents li"), 3);
});

test("a record shows what review says of it", async (t) => {
  const rows = [
    [game({ FEN: "3ak4/1N7/9/9/9/9/9/9/9/p4K3 w" }, "1. b8d9"),
      /End only.*from move 1.*1\. H8\+6Here it enters the tables: KNvKP/],
    [game({ Event: "红先和", FEN: ROOK_WINS, Result: "1-0" }, "1. d0d1"),
      /Its title says a draw, but its result.*It starts in the tables: KRvKN, a win for Red/],
    [game({ Event: "车胜士象全", FEN: ROOK_WINS }),
      /what its title says.*title names KRvKAABB, but the diagram is KRvKN/],
    [game({ FEN: ROOK_WINS, Result: "1-0" }, "1. e2e7 f7e7"),
      /Contradicted.*1 move changes the result.*Right was.*recorded as a win for Red, but/],
    [game({ FEN: ROOKS_DRAW }, "{红先胜。} 1. e0e1"),
      /not that of its first position.*first comment says: "红先胜。"/],
    [game({ FEN: ROOK_WINS }, "1. d0d1 (1. e2e1 {正和}) (1. e2e3 a0a9)"),
      /given as a draw, by the comment "正和".*not checked past its error/],
    [game({ FEN: "5P3/3ka4/9/9/9/3r5/9/5A3/4K4/3R5 w" },
      `${"d0h0 d4f4 h0d0 f4d4 ".repeat(2)} 1/2-1/2`),
      /rulings differ: it is .* here/],
    [game({ FEN: ROOKS_DRAW }, "e0f0 f7e7 f0e0 e7f7 e0f0 f7e7 f0e0"),
      /turns a draw into a win for Black. The table does not say so, but the loser has repeated/],
    [game({ Event: "Mate in 3", FEN: ROOK_WINS }),
      /Book: a win for Red in 3 moves.*in 5 moves.*takes more than 3/],
    [game({ Event: "序", FEN: "9/9/9/9/9/9/9/9/9/9 w" }, "{Read me first.}"),
      /^Preface.*Read me first/],
  ];
  const user = await visit(t, { fen: HORSE_WINS, tab: "book" });
  await choose(user, "book.pgn", rows.map(([text]) => text).join(""));
  for (const [i, [, words]] of rows.entries()) {
    await user.press(i === 0 ? "record-1" : "next-record");
    assert.match((await user.text("main")).replace(/\s*\n\s*/g, ""), words);
  }
});

test("the Chinese page has no English in what a binary file leaves unused", async (t) => {
  const user = await visit(t, { fen: HORSE_WINS, tab: "book", lang: "zh" });
  const file = readFileSync(new URL("../../fuzz/seeds/records/plain.xqf", import.meta.url));
  file.write("\x042001", 272); // its date, after that field's length
  await choose(user, "a.xqf", file);
  assert.match(await user.text("#panel"), /未使用以下字段：[^a-z]+$/);
});

test("a record's missing table is built, and the record is judged again", async (t) => {
  const server = await ownServer(t, [], "--generate");
  const user = await visit(t, { fen: ROOK_WINS, tab: "book" }, { server });
  await choose(user, "one.txt", `${HORSE_WINS}, draw\n`);
  assert.match(await user.text("#panel"), /No table.*Needs KNvKA/);
  await user.press("build");
  await user.page.waitForSelector(".badge:has-text('Contradicted')");
});
