// Opens the page in headless Chromium. scripts/test-web runs the tests, and names the programs.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";

const { XQTB, XQTB_TEST_TABLES, CHROMIUM } = process.env;

export const HORSE_WINS = "3ak4/9/9/9/9/4N4/9/9/9/4K4 w";
export const ROOK_WINS = "9/9/5k3/9/9/9/9/4R4/9/3K4n w"; // in 9 plies
export const ROOKS_DRAW = "9/9/5k3/9/9/9/9/9/r8/3KR4 w";
export const PHONE = { viewport: { width: 390, height: 720 }, isMobile: true, hasTouch: true };

let shared;
let browser;

async function startServer(folder, flags, port = "0") {
  const child = spawn(XQTB, ["serve", "--json", "--port", port, "-d", folder, ...flags],
    { stdio: ["ignore", "pipe", "inherit"] });
  const { url } = JSON.parse(await once(child.stdout, "data"));
  const server = {
    url,
    folder,
    stop: () => child.kill() && once(child, "exit"),
    /** Starts it again at the same address, once it is stopped. */
    async restart(...others) {
      server.stop = (await startServer(folder, others, new URL(url).port)).stop;
    },
  };
  return server;
}

before(async () => {
  shared = await startServer(XQTB_TEST_TABLES, []);
  browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-quic"] });
});

after(async () => {
  await browser?.close();
  await shared.stop();
});

export const filesOf = (...materials) =>
  materials.flatMap((material) => ["wdl", "dtm", "dtc"].map((kind) => `${material}.${kind}`));

export function addTables(folder, files) {
  for (const file of files) {
    writeFileSync(join(folder, file), readFileSync(join(XQTB_TEST_TABLES, file)));
  }
}

/** A server for one test, whose folder has only these of the test tables' files. */
export async function ownServer(t, files, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), "xqtb-test-"));
  addTables(folder, files);
  const server = await startServer(folder, flags);
  t.after(async () => {
    await server.stop();
    rmSync(folder, { recursive: true });
  });
  return server;
}

export const ask = async (route, query) =>
  (await fetch(`${shared.url}${route}?${new URLSearchParams(query)}`)).json();

/** The JSON that a command prints. */
export const xqtb = (...words) =>
  JSON.parse(execFileSync(XQTB, ["--json", "-d", XQTB_TEST_TABLES, ...words]));

/** Opens the page. The test fails if it throws, or if it asks anything of another host. */
export async function visit(t, query, { server = shared, ...options } = {}) {
  const page = await browser.newPage({ locale: "en-GB", reducedMotion: "reduce", ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) =>
    request.url().startsWith(server.url) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  const idle = () => page.waitForSelector("main[aria-busy=false]");
  const linkTo = (fields) => `${server.url}?${new URLSearchParams(fields)}`;
  const go = (url) => page.goto(url).then(idle);
  await go(linkTo(query));

  const press = async (...ids) => {
    for (const id of ids) await page.click(`#${id}`).then(idle);
  };
  const centre = async (id) => {
    const { x, y, width, height } = await page.locator(`#${id}`).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  /** Draws a finger over the screen, as the browser itself would hear it. */
  const swipe = async (start, end) => {
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", start);
    for (const share of [0.3, 0.6, 1]) {
      await touch("touchMove",
        { x: start.x + share * (end.x - start.x), y: start.y + share * (end.y - start.y) });
    }
    await touch("touchEnd");
    await page.waitForSelector("#carried", { state: "detached" });
    await idle();
  };
  return {
    page,
    linkTo,
    go,
    idle,
    press,
    centre,
    reload: () => page.reload().then(idle),
    back: () => page.goBack().then(idle),
    play: (move) => press(`point-${move.slice(0, 2)}`, `point-${move.slice(2)}`),
    paste: (text) => page.fill("#fen", text).then(() => press("load")),
    text: (selector) => page.textContent(selector),
    texts: (selector) => page.locator(selector).allTextContents(),
    count: (selector) => page.locator(selector).count(),
    fen: () => page.inputValue("#fen"),
    field: (name) => new URL(page.url()).searchParams.get(name),
    said: (words) => page.waitForSelector(`#verdict:has-text("${words}")`),

    /** The move that the arrow shows, by the points under its two ends. */
    arrow: () => page.$eval(".arrows path", (path) => [0, path.getBBox().x + path.getBBox().width]
      .map((along) => path.ownerSVGElement.createSVGPoint().matrixTransform(
        path.getScreenCTM().translate(along, 0)))
      .map(({ x, y }) => path.ownerDocument.elementFromPoint(x, y).id.slice(-2)).join("")),

    touchDrag: async (from, to) => swipe(await centre(from), await centre(to)),

    /** Touches a button, and slides so many pixels to the right and down. */
    async slide(id, right, down) {
      const { x, y } = await centre(id);
      await swipe({ x, y }, { x: x + right, y: y + down });
    },

    /** Those of the selectors whose first match is off the screen, clipped or covered. */
    outOfSight: (...selectors) => page.$eval("html", (root, all) => all.filter((selector) => {
      const element = root.querySelector(selector);
      const { left, top, width, height } = element.getBoundingClientRect();
      return [top + 2, top + height - 2].some((y) =>
        !element.contains(root.ownerDocument.elementFromPoint(left + width / 2, y)));
    }), selectors),
  };
}
