// Joins the game, the tabs and the address bar, and draws the page after every action.

import { act, acting, aroundActions } from "./actions.js";
import { forgetAnswers } from "./api.js";
import { drawBoard, mountBoard } from "./board.js";
import { Book } from "./book.js";
import { byId, fill, html } from "./dom.js";
import { Editor } from "./editor.js";
import { Explorer } from "./explore.js";
import { Field } from "./field.js";
import { droppedFiles } from "./files.js";
import { Game } from "./game.js";
import { TABS, readLink } from "./link.js";
import { PieceMap } from "./map.js";
import { Offer } from "./offer.js";
import { Practice } from "./practice.js";
import { TableList } from "./tables.js";
import { Toolbar, pressKey } from "./toolbar.js";
import { verdictOf } from "./values.js";
import { drawInPlace } from "./viewport.js";
import { rememberedLanguage, say, speak, switchLanguage } from "./words.js";

/**
 * @import {View} from "./api.js"
 * @import {Scene} from "./board.js"
 * @import {Child} from "./dom.js"
 * @import {Link, Tab} from "./link.js"
 * @import {Headline} from "./values.js"
 *
 * @typedef {object} Mode  What a tab does. Those that return `unknown` may return a promise.
 * @property {() => Scene} scene
 * @property {() => Child[]} panel
 * @property {(point: string, dragged: boolean) => unknown} [press] a drag is two of these
 * @property {(from: string, to: string | null) => unknown} [drop] ends a drag, in its own way
 * @property {(link: Link, view: View) => Partial<Link>} [settle] fields that it needs filled in
 * @property {(tab: Tab) => unknown} [leave] opens another tab, in its own way
 * @property {() => unknown} [refresh] fetches what it shows; called after every action
 * @property {() => void} [forget] drops the answers that it keeps, once the tables have changed
 * @property {() => string | null} [lacks] the material to offer, in place of the game's
 * @property {() => string} [list] names what the panel shows, if that is not always the same
 * @property {() => boolean} [needsRoom] whether, on a phone, the board gives way to the panel
 * @property {() => Headline | null} [headline] shown in place of the verdict
 * @property {() => string | null} [fen] shown in place of the game's
 * @property {() => boolean} [hasLine] false if the game's line is not on show, to step through
 * @property {() => Child[]} [tools] under the board, in place of those that step through the line
 */

speak(readLink(location.search).lang || rememberedLanguage());

/** @type {Game} */
const game = new Game((link, view) => modes[link.tab].settle?.(link, view) ?? {});
const toolbar = new Toolbar(game);
const book = new Book(game);
const offer = new Offer();
const field = new Field(game);

/** @type {Record<Tab, Mode>} */
const modes = {
  explore: new Explorer(game),
  map: new PieceMap(game),
  practice: new Practice(game),
  editor: new Editor(game),
  book,
  tables: new TableList(game),
};

const mode = () => modes[game.link.tab];

/** @param {Tab} tab */
function openTab(tab) {
  if (tab === game.link.tab) return undefined;
  const current = mode();
  return current.leave ? current.leave(tab) : game.go({ tab });
}

/** Returns whether the server's tables have changed, so that all must be asked again. */
async function refreshMode() {
  const current = mode();
  await current.refresh?.();
  return offer.follow(current.lacks ? current.lacks() : game.view.missing);
}

async function refresh() {
  field.refresh();
  if (await refreshMode()) {
    forgetAnswers();
    for (const each of Object.values(modes)) each.forget?.();
    await game.go({}, "keep");
    await refreshMode();
  }
  await toolbar.refresh();
}

function drawLabels() {
  document.documentElement.lang = say.code;
  document.title = `xqtb · ${say.tagline}`;
  byId("tagline").textContent = say.tagline;
  byId("language").textContent = say.otherLanguage;
  byId("load").textContent = say.load;
  fill(byId("tabs"), TABS.map((tab) => html("button", {
    id: `tab-${tab}`,
    "aria-current": tab === game.link.tab,
    click: acting(() => openTab(tab)),
  }, say.tabs[tab])));
}

function drawVerdict() {
  const { tone, title, details } = field.headline() ?? mode().headline?.() ?? verdictOf(game);
  byId("verdict").className = tone;
  fill(byId("verdict"), [html("h2", {}, title), html("p", {}, details.join(" · "))]);
}

function draw() {
  const current = mode();
  const { tab, flip } = game.link;
  drawInPlace(`${tab} ${current.list?.()}`, () => {
    byId("main").dataset.tab = tab;
    byId("main").classList.toggle("boardless", current.needsRoom?.() ?? false);
    drawLabels();
    drawVerdict();
    field.draw(current.fen?.() ?? game.view.counted_fen);
    drawBoard(current.scene(), flip, current.press !== undefined);
    fill(byId("toolbar"), toolbar.buttons(current.hasLine?.() === false ? [] : current.tools?.()));
    const panel = current.panel();
    const offerFirst = !["editor", "book", "tables"].includes(tab) && game.view.missing !== null;
    fill(byId("panel"), offerFirst ? [offer.panel(), ...panel] : [...panel, offer.panel()]);
  });
}

/** @type {(from: string, to: string | null) => unknown} */
function drop(from, to) {
  const current = mode();
  return current.drop ? current.drop(from, to) : to && to !== from && current.press?.(to, false);
}

aroundActions({ refresh, draw });
mountBoard((point, dragged) => act(() => mode().press?.(point, dragged)),
  (from, to) => act(() => drop(from, to)));
addEventListener("keydown", pressKey);
addEventListener("popstate", acting(() => field.followAddress()));
addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  const chosen = droppedFiles(event.dataTransfer);
  act(async () => book.open(await chosen));
});
byId("language").addEventListener("click", acting(() => game.look({ lang: switchLanguage() })));
act(() => offer.watch.look().then(() => field.followAddress()));
