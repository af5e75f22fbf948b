// The link, the game that it stands for, and the browser's history of both.

import { getReading, getTables, getView } from "./api.js";
import { origin, piecesOf, plainDiagram, target, turnOf } from "./fen.js";
import { readLink, writeLink } from "./link.js";
import { say } from "./words.js";

/**
 * @import {Asked, NamedMove, Reading, View} from "./api.js"
 * @import {Scene} from "./board.js"
 * @import {Link} from "./link.js"
 * @typedef {"push" | "edit" | "undo" | "replace" | "keep"} Entry
 *   What a change does to the history. A push is a step that Back undoes. So are an edit of the
 *   diagram and its undoing, which also add to the earlier diagrams or take from them.
 */

/** Its table is built at once. */
export const HORSE_AGAINST_ADVISOR = "3ak4/9/9/9/9/4N4/9/9/9/4K4 w";

/** @type {View} */
const NO_VIEW = {
  start: "", played: [], fen: "", counted_fen: "", material: "", check: false, end: null, legal: [],
  metrics: [], move_limit: 0, at_limit: false, probe: null, reply: null, best: null,
  line_plies: null, missing: null,
};

const NO_EXERCISE = { side: null, from: null, allowed: null };

/** @param {NamedMove[]} line */
export const plain = (line) => line.map((named) => named.move);

/** @type {(link: Link, ply?: number) => Asked} */
export const askedAt = ({ fen, moves, metric, ply: now }, ply = now) =>
  ({ fen, moves: moves.slice(0, ply), metric });

/** The longest win of all the tables, for a link that has no position. */
async function firstPosition() {
  const wins = (await getTables()).tables.flatMap((table) => table.longest_win ?? []);
  return wins.sort((a, b) => b.plies - a.plies)[0]?.fen ?? HORSE_AGAINST_ADVISOR;
}

/** Every change asks the server first, and a refusal leaves all as it was. */
export class Game {
  link = readLink("");
  view = NO_VIEW;
  /** @type {NamedMove[]} */
  line = [];
  /** @type {string | null} */
  selected = null;
  /** @type {Partial<Link>} the ways of looking that the user has chosen, which Back leaves alone */
  #looks = {};
  #address = location.search;

  /** @param {(link: Link, view: View) => Partial<Link>} settle fills in what a tab needs */
  constructor(settle) {
    this.settle = settle;
  }

  get ply() {
    return this.view.played.length;
  }

  /** The chosen distance, unless the table has only the other. */
  get metric() {
    return this.view.metrics.length === 1 ? this.view.metrics[0] : this.link.metric;
  }

  get turn() {
    return turnOf(this.view.fen);
  }

  /**
   * What Undo brings back, the latest last. Browsers keep only some fifty entries of history, so
   * each entry has them all.
   * @returns {string[]}
   */
  get earlierDiagrams() {
    return Array.isArray(history.state) ? history.state : [];
  }

  /**
   * @param {Link} wanted
   * @param {Entry} entry
   */
  async #show(wanted, entry) {
    const link = { ...wanted, ply: Math.min(Math.max(wanted.ply, 0), wanted.moves.length) };
    const view = link.fen ? await getView(askedAt(link)) : NO_VIEW;
    const line = (link.ply < link.moves.length && (await getReading(link)).moves) || view.played;
    if (this.#address !== location.search) return; // Back was pressed meanwhile
    if (view.fen !== this.view.fen || link.tab !== this.link.tab) this.selected = null;
    if (link.flip !== this.link.flip) delete this.#looks.flip;
    if (link.metric !== this.link.metric) delete this.#looks.metric;
    const diagrams = entry === "edit" ? [...this.earlierDiagrams, this.link.setup]
      : entry === "undo" ? this.earlierDiagrams.slice(0, -1) : null;
    Object.assign(this, { link: { ...link, ...this.settle(link, view) }, view, line });

    // With no position, the address keeps the text that was refused.
    const search = writeLink({ ...this.link, fen: link.fen || readLink(location.search).fen });
    if (entry === "keep" || search === location.search) return;
    if (entry === "replace") history.replaceState(history.state, "", search);
    else history.pushState(diagrams, "", search);
    this.#address = location.search;
  }

  /**
   * Changes the link. What rested on moves that are gone goes with them.
   * @param {Partial<Link>} changes
   * @param {Entry} entry
   */
  go(changes, entry = "push") {
    const [old, next] = [this.link, { ...this.link, ...changes }];
    /** @param {number | null} ply */
    const sameUntil = (ply) => old.fen === next.fen
      && String(old.moves.slice(0, ply ?? 0)) === String(next.moves.slice(0, ply ?? 0));
    return this.#show({
      ...old,
      ...(!sameUntil(old.from) && NO_EXERCISE),
      ...(!sameUntil(Infinity) && { best: null }),
      ...changes,
    }, entry);
  }

  /** @param {Partial<Pick<Link, "flip" | "metric" | "best" | "lang">>} changes */
  async look(changes) {
    await this.go(changes, "replace");
    Object.assign(this.#looks, changes);
    delete this.#looks.best;
  }

  /**
   * Shows a link from outside, with as many of its moves as are good, or its illegal diagram in Set
   * up. An address that was not read as it stands is kept, for the user to mend.
   * @param {Link} link
   * @param {"push" | "replace" | "keep"} entry
   * @returns {Promise<Reading>}
   */
  async open(link, entry) {
    const reading = await getReading({ ...link, fen: link.fen || (await firstPosition()) });
    const { start, moves, illegal, flaw } = reading;
    const isPasted = entry === "push";
    const how = !isPasted && (flaw || reading.side_assumed) ? "keep" : entry;
    const setup = illegal && (link.setup || plainDiagram(illegal));
    const rest = isPasted ? this.link : { ...link, fen: "", moves: [] };
    if (start) await this.#show({ ...link, fen: start, moves: plain(moves ?? []) }, how);
    else if (setup) await this.#show({ ...rest, tab: "editor", setup }, how);
    else if (!isPasted) await this.#show(rest, how);
    return reading;
  }

  /** The link that the address bar holds, from which the history now goes on. */
  takeAddress() {
    this.#address = location.search;
    const link = { ...readLink(location.search), ...this.#looks };
    return link.metric === readLink(location.search).metric ? link : { ...link, best: null };
  }

  /**
   * The link to a new game, in which only the ways of looking stay.
   * @param {string} fen
   * @returns {Link}
   */
  linkTo(fen) {
    const staysOpen = ["map", "practice"].includes(this.link.tab);
    return { ...this.link, ...NO_EXERCISE, fen, moves: [], ply: Infinity, best: null, setup: "",
      tab: staysOpen ? this.link.tab : "explore" };
  }

  /** @param {number} ply */
  step(ply) {
    return this.go({ ply }, "replace");
  }

  /**
   * Follows the line if it goes on with this move, and otherwise ends it here. An illegal move
   * changes nothing.
   * @param {string} move
   * @param {Entry} entry
   */
  async play(move, entry = "push") {
    if (!plain(this.legal()).includes(move)) return;
    const { moves, ply } = this.link;
    const line = move === moves[ply] ? moves : [...moves.slice(0, ply), move];
    await this.go({ moves: line, ply: ply + 1 }, entry);
  }

  /** @type {(point: string, dragged: boolean) => Promise<void>} */
  async press(point, dragged) {
    const move = this.selected + point;
    const canMove = this.legal().some((named) => origin(named.move) === point);
    this.selected = canMove && (dragged || point !== this.selected) ? point : null;
    await this.play(move);
  }

  /** A third repetition ends the game. Bare guards may still be moved about. */
  legal() {
    return this.view.end?.how === "repetition" ? [] : this.view.legal;
  }

  /**
   * With a plain dot where the selected piece can go.
   * @returns {Scene}
   */
  scene() {
    const { selected } = this;
    const moves = this.legal().filter(({ move }) => origin(move) === selected);
    return {
      pieces: piecesOf(this.view.fen),
      lastMove: this.view.played.at(-1)?.move,
      checked: this.view.check ? { red: "K", black: "k" }[this.turn] : null,
      selected,
      marks: new Map(moves.map((named) =>
        [target(named.move), [{ tone: "", text: "", title: say.move(named) }]])),
      markStyle: "dots",
    };
  }
}
