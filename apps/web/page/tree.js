// The tree of a record's moves. A node is known by its place in the server's list.

/** @import {BookNode, WholeRecord} from "./api.js" */

export const ROOT = 0;

export class Tree {
  /** @type {number[][]} each node's children, with the one that carries its line on first */
  children;
  #main;

  /** @param {WholeRecord} record */
  constructor(record) {
    this.record = record;
    this.children = record.nodes.map(() => []);
    record.nodes.forEach(({ parent }, node) => this.children[parent]?.push(node));
    this.#main = new Set(this.lineThrough(ROOT));
  }

  /** @param {number} node */
  isMain(node) {
    return this.#main.has(node);
  }

  /**
   * The main line's move at the place where this node's line leaves it; or null if it never does.
   * @param {number} node
   */
  mainInPlaceOf(node) {
    const first = this.pathTo(node).find((one) => !this.isMain(one));
    return first === undefined ? null : this.children[this.at(first).parent][0];
  }

  /** @type {(node: number) => BookNode} */
  at(node) {
    return this.record.nodes[node];
  }

  /**
   * The nodes from the first move to this one.
   * @param {number} last
   */
  pathTo(last) {
    const path = [];
    for (let node = last; node !== ROOT; node = this.at(node).parent) path.push(node);
    return path.reverse();
  }

  /**
   * That path, and on to the end of its line.
   * @param {number} node
   */
  lineThrough(node) {
    let last = node;
    while (this.children[last].length > 0) [last] = this.children[last];
    return this.pathTo(last);
  }

  /**
   * The nodes of these moves, as far as the record has them. Where it gives a move twice, those of
   * the branch that goes furthest.
   * @param {string[]} moves
   */
  follow(moves) {
    let reached = [ROOT];
    for (const move of moves) {
      const next = reached.flatMap((node) => this.children[node])
        .filter((child) => this.at(child).named.move === move);
      if (next.length === 0) break;
      reached = next;
    }
    return this.pathTo(reached[0]);
  }

  /**
   * The link's fields for standing at a node, with the rest of its line ahead.
   * @param {number} node
   */
  placeOf(node) {
    const moves = this.lineThrough(node).map((one) => this.at(one).named.move);
    return { fen: this.record.start, moves, ply: this.pathTo(node).length };
  }
}
