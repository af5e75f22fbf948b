// One record of a book: the line on the board, its variations, and what the tables find in it.

import { lineEndWords, mistakeWords } from "./claims.js";
import { help, html } from "./dom.js";
import { moveNumber } from "./fen.js";
import { ROOT } from "./tree.js";
import { say } from "./words.js";

/**
 * @import {Child} from "./dom.js"
 * @import {Link} from "./link.js"
 * @import {Tree} from "./tree.js"
 * @typedef {{node: number, words: string, contradicts: boolean}} Finding
 */

const FINDINGS_SHOWN = 200;
const SIGNS = { "1-0": "1-0", "1/2-1/2": "½", "0-1": "0-1" };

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
    return moveNumber(this.tree.record.start, ply, this.tree.record.first_number);
  }

  /** @param {number} node */
  #numbered(node) {
    const { tree } = this;
    return node === ROOT ? say.first
      : `${this.#number(tree.pathTo(node).length - 1)} ${say.move(tree.at(node).named)}`;
  }

  /** The move that was right, if the one on the board is a mistake. */
  advice() {
    return this.mistakes.find(({ node }) => node === this.current)?.right[0]?.move;
  }

  /** It keeps its place on the main line too, so that the buttons beside it stay still. */
  wayBack() {
    const main = this.tree.mainInPlaceOf(this.lastFollowed);
    return html("button", { id: "main-line", disabled: main === null,
      click: main === null ? null : this.going(main) }, say.mainLine);
  }

  /** @type {(node: number, number: string) => Element} */
  #move(node, number) {
    const { named, found, comment } = this.tree.at(node);
    const isMain = this.tree.isMain(node);
    return html("button", {
      id: `node-${node}`,
      class: [isMain ? "main" : "side", comment && "commented",
        this.mistaken.has(node) && "warning"].filter(Boolean).join(" "),
      title: [isMain ? say.mainLine : say.sideLine, found && say.tablesSay(say.verdicts[found]),
        comment].filter(Boolean).join("\n"),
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

  /** Where the main line enters the tables, as a finding. */
  #entry() {
    const { tree } = this;
    const { covered_from: plies, entry_material: material } = tree.record;
    if (plies === undefined || !material) return [];
    const node = [ROOT, ...tree.lineThrough(ROOT)][plies];
    const { found } = tree.at(node);
    const entering = node === ROOT ? say.startsInTables : say.entersTables;
    return found ? [{ node, words: entering(material, say.verdicts[found]), contradicts: false }]
      : [];
  }

  /** @returns {Finding[]} */
  #findings() {
    const { line_ends: ends = [], line_errors: errors = [], wrong_moves: wrong } = this.tree.record;
    const wrongMoves = new Set(wrong);
    return [
      ...this.mistakes.map(({ node }, i) => ({ node, contradicts: wrongMoves.has(node),
        words: mistakeWords(this.mistakes[i], wrongMoves.has(node)) })),
      ...ends.map((end) => ({ ...end, words: lineEndWords(end) })),
      ...errors.map((error) => ({ ...error, contradicts: false, words: say.lineBreaks(error) })),
    ];
  }

  /** @returns {Child[]} */
  movesAndComment() {
    const { current, tree } = this;
    const comment = current !== null && tree.at(current).comment;
    return [
      this.line.length > 0 && this.#moves(),
      current === null && html("div", { class: "bar of-move" }, html("span", {}, say.leftRecord),
        html("button", { id: "rejoin", click: this.going(this.lastFollowed) }, say.goBackButton)),
      comment ? html("p", { id: "comment", class: current !== ROOT && "of-move" }, comment) : null,
      ...this.#findings().filter(({ node }) => node === current)
        .map(({ words }) => html("p", { class: "help warning of-move" }, words)),
    ];
  }

  /**
   * What contradicts the record comes first, then the remarks on all of it, and then the rest.
   * @type {(remarks: string[]) => Child[]}
   */
  report(remarks) {
    const findings = this.#findings();
    const grave = findings.filter(({ contradicts }) => contradicts);
    const all = [...grave, ...findings.filter(({ contradicts }) => !contradicts)];
    /** @type {(finding: Finding, id: string) => Element} */
    const row = ({ node, words, contradicts }, id) => html("li", {},
      html("button", { id, click: this.going(node) },
        html("b", { class: contradicts && "warning" }, this.#numbered(node)),
        html("span", {}, words)));
    const rows = all.slice(0, FINDINGS_SHOWN).map((one, i) => row(one, `finding-${i + 1}`));
    return [
      html("ul", { class: "moves findings" }, ...rows.slice(0, grave.length)),
      ...remarks.map((sentence) => help(sentence)),
      html("ul", { class: "moves findings" },
        ...this.#entry().map((one) => row(one, "first-table")), ...rows.slice(grave.length)),
      all.length > rows.length && help(say.more(all.length - rows.length)),
    ];
  }
}
