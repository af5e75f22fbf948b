// The Tables tab: what is present, each with its histograms and its longest win.

import { act, acting } from "./actions.js";
import { Refusal, getNames, getStats, getTables } from "./api.js";
import { pieceElement } from "./board.js";
import { help, html } from "./dom.js";
import { sideSummary } from "./statistics.js";
import { say } from "./words.js";

/**
 * @import {Names, Stats, Table} from "./api.js"
 * @import {Game} from "./game.js"
 * @import {Mode} from "./main.js"
 */

/**
 * The pieces of a material, apart from the kings.
 * @param {string} material
 */
function piecesIn(material) {
  const [red, black] = material.split("v");
  return [...red.slice(1), ...black.slice(1).toLowerCase()].map(pieceElement);
}

/** @implements {Mode} */
export class TableList {
  /** @type {Table[] | null} */
  #tables = null;
  /** @type {Names} */
  #found = { names: {}, absent: null };
  /** @type {Map<string, Stats | string>} the statistics on show, or why there are none */
  #opened = new Map();
  #filter = html("input", { id: "filter", type: "search", autocapitalize: "off",
    spellcheck: "false", input: () => this.#filterChanged() });
  #bar = html("div", { class: "bar" }, this.#filter);
  #typedAhead = 0; // changes to the filter that the link has yet to take

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  #filterChanged() {
    this.#typedAhead++;
    act(() => this.game.go({ filter: this.#filter.value }, "replace")
      .finally(() => this.#typedAhead--));
  }

  async refresh() {
    const { filter, open } = this.game.link;
    this.#found = await getNames(filter);
    this.#tables = (await getTables()).tables;
    this.#opened.clear();
    for (const material of open.filter((name) => Object.hasOwn(this.#found.names, name))) {
      this.#opened.set(material, await getStats(material).catch((error) => {
        if (error instanceof Refusal && error.message) return error.message;
        throw error;
      }));
    }
  }

  lacks() {
    return this.#found.absent ?? (this.game.link.filter ? null : this.game.view.missing);
  }

  needsRoom() {
    return true;
  }

  scene() {
    return this.game.scene();
  }

  /** @param {string} material */
  #toggle(material) {
    const { open } = this.game.link;
    const others = open.filter((name) => name !== material);
    const toggled = open.includes(material) ? others : [...open, material];
    return this.game.go({ open: toggled }, "replace");
  }

  /** @param {Table} table */
  #row({ material, longest_win: win, error }) {
    const { game } = this;
    const opened = this.#opened.get(material) ?? null;
    const [stats, fault] = typeof opened === "string" ? [null, opened] : [opened, error];
    return html("li", {},
      html("button", { id: `table-${material}`, class: "material",
        "aria-expanded": String(!!opened), click: acting(() => this.#toggle(material)) },
      html("b", {}, material),
      html("span", { class: "chinese", lang: "zh" }, this.#found.names[material]),
      html("span", { class: "pieces", "aria-hidden": true }, ...piecesIn(material))),
      win && html("button", { id: `longest-${material}`, class: "longest",
        click: acting(() => game.go(game.linkTo(win.fen))) },
      html("small", {}, say.longestWin), say.plies(win.plies)),
      fault !== undefined && help(say.reason(fault)),
      stats && html("div", { class: "stats" },
        sideSummary("red", stats.red_to_move), sideSummary("black", stats.black_to_move),
        html("button", { id: `studies-${material}`,
          click: acting(() => game.go({ tab: "practice", studies: material })) },
        say.offerStudies)));
  }

  panel() {
    const { filter } = this.game.link;
    const { names, absent } = this.#found;
    const tables = this.#tables?.filter(({ material }) => material in names);
    this.#filter.placeholder = this.#filter.ariaLabel = say.filter;
    if (this.#typedAhead === 0 && this.#filter.value !== filter) this.#filter.value = filter;
    return [
      this.#bar,
      html("ul", { class: "tables" }, ...(tables ?? []).map((table) => this.#row(table))),
      tables?.length === 0 && !absent && help(filter ? say.noMatch : say.noTables),
    ];
  }
}
