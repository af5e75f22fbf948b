// One record of a book: the line on the board, its variations, and what the tables find in it.

import { help, html } from "./dom.js";
import { turnOf } from "./fen.js";
import { ROOT } from "./tree.js";
import { say } from "./words.js";

/**
 * @import {LineEnd, ListedRecord, Mistake} from "./api.js"
 * @import {Child} from "./dom.js"
 * @import {Link} from "./link.js"
 * @import {Tree} from "./tree.js"
 */

const FINDINGS_SHOWN = 200;
const RIGHT_MOVES_SHOWN = 4;
const SIGNS = { "1-0": "1-0", "1/2-1/2": "½", "0-1": "0-1" };
const STATUS_TONES = { confirmed: "win", contradicted: "loss", no_verdict: "draw",
  not_covered: "draw" };

/** @param {ListedRecord} record */
export function statusBadge(record) {
  return "error" in record
    ? html("span", { class: "badge loss" }, say.unreadable)
    : html("span", { class: `badge ${STATUS_TONES[record.status]}` }, say.statuses[record.status]);
}

/**
 * What the book and the tables say of a record's first position.
 * @param {ListedRecord} record
 */
export function claimWords(record) {
  if ("error" in record) return say.faultAt(record.line, record.error);
  const { given, table } = record;
  const found = "start_found" in record ? record.start_found : record.found;
  return [given && say.bookSays(say.verdicts[given]), found && say.tablesSay(say.verdicts[found]),
    table && say.needsTable(table)].filter(Boolean).join(" · ");
}

/** @param {Mistake} mistake */
function mistakeWords({ before, after, right }) {
  const better = right.slice(0, RIGHT_MOVES_SHOWN).map(say.move);
  return say.turns(say.verdicts[before], say.verdicts[after])
    + (better.length > 0 ? say.rightWas(better, right.length - better.length) : "");
}

/** @param {LineEnd} end */
function lineEndWords({ given, found, repetition, regained_at: regainedAt }) {
  const ending =
    regainedAt !== null ? say.lineRegains : repetition ? say.lineRepeats : say.lineReaches;
  return (given ? say.lineGiven(say.verdicts[given]) : "") + ending(say.verdicts[found]);
}

export class RecordSheet {
  /**
   * @param {Tree} tree
   * @param {Link} link
   * @param {(node: number) => () => void} going gives a listener that goes to the node
   */
  constructor(tree, link, going) {
    this.tree = tree;
    this.going = going;
    const isOnRecord = link.fen === tree.record.start;
    const followed = isOnRecord ? tree.follow(link.moves) : [];
    this.lastFollowed = followed.at(-1) ?? ROOT;
    this.line = tree.lineThrough(this.lastFollowed);
    /** The node on the board, or null if the game has left the record. */
    this.current =
      isOnRecord && link.ply <= followed.length ? [ROOT, ...followed][link.ply] : null;
    const { mistakes = [], side_mistakes: inSideLines = [] } = tree.record;
    this.mistakes = [...mistakes, ...inSideLines].sort((one, other) => one.node - other.node);
    this.mistaken = new Set(this.mistakes.map(({ node }) => node));
  }

  /** @param {number} ply of the move, from 0 */
  #number(ply) {
    const { start, first_number: first } = this.tree.record;
    const place = ply + (turnOf(start) === "black" ? 1 : 0);
    return `${first + Math.floor(place / 2)}${place % 2 === 0 ? "." : "…"}`;
  }

  /** @type {(node: number, number: string) => Element} */
  #move(node, number) {
    const { named, found } = this.tree.at(node);
    return html("button", {
      id: `node-${node}`,
      class: this.mistaken.has(node) && "warning",
      title: found && say.tablesSay(say.verdicts[found]),
      "aria-current": node === this.current,
      click: this.going(node),
    }, number !== "" && html("small", {}, number), say.move(named), this.mistaken.has(node) && "?",
    found && html("sup", {}, SIGNS[found]));
  }

  /** After each move, in brackets, come the first moves of the book's other lines from there. */
  #moves() {
    const { tree } = this;
    return html("div", { class: "record variations" }, ...this.line.flatMap((node, ply) => {
      const number = this.#number(ply);
      const others = tree.children[tree.at(node).parent].filter((other) => other !== node);
      return [
        this.#move(node, ply === 0 || number.endsWith(".") ? number : ""),
        others.length > 0
          && html("span", {}, "(", ...others.map((other) => this.#move(other, number)), ")"),
      ];
    }));
  }

  #findings() {
    const { tree } = this;
    const all = [
      ...this.mistakes.map((mistake) => ({ ...mistake, words: mistakeWords(mistake) })),
      ...tree.record.line_ends?.map((end) => ({ ...end, words: lineEndWords(end) })) ?? [],
    ];
    const rows = all.slice(0, FINDINGS_SHOWN).map(({ node, words }, i) => html("li", {},
      html("button", { id: `finding-${i + 1}`, click: this.going(node) },
        html("b", {},
          `${this.#number(tree.pathTo(node).length - 1)} ${say.move(tree.at(node).named)}`),
        html("span", {}, words))));
    return [
      html("ul", { class: "moves findings" }, ...rows),
      all.length > rows.length && help(say.more(all.length - rows.length)),
    ];
  }

  /** @returns {Child[]} */
  parts() {
    const { current, tree } = this;
    const comment = current !== null && tree.at(current).comment;
    return [
      this.line.length > 0 && this.#moves(),
      current === null && html("div", { class: "bar" }, html("span", {}, say.leftRecord),
        html("button", { id: "rejoin", click: this.going(this.lastFollowed) }, say.goBackButton)),
      comment ? html("p", { id: "comment" }, comment) : null,
      ...this.#findings(),
    ];
  }
}
