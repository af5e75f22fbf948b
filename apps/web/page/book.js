// The Book tab: a book's records, listed with the tables' verdicts, or one of them on the board.

import { act, acting } from "./actions.js";
import { getBook, getRecord } from "./api.js";
import { claimWords, remarksOn, statusBadge, titleOf } from "./claims.js";
import { leftoversOf, listOf } from "./contents.js";
import { button, help, html } from "./dom.js";
import { bookOf, chosenFile } from "./files.js";
import { findBook, keepBook } from "./library.js";
import { RecordSheet } from "./record.js";
import { Sieve } from "./sieve.js";
import { ROOT, Tree } from "./tree.js";
import { say } from "./words.js";

/**
 * @import {Contents} from "./api.js"
 * @import {Scene} from "./board.js"
 * @import {Child} from "./dom.js"
 * @import {Chosen} from "./files.js"
 * @import {Game} from "./game.js"
 * @import {BookFiles} from "./library.js"
 * @import {Link} from "./link.js"
 * @import {Mode} from "./main.js"
 */

/** @implements {Mode} */
export class Book {
  /** @type {BookFiles | null} */
  #files = null;
  /** @type {Contents | null} a page of the list, or the link's one record */
  #contents = null;
  /** @type {Sieve | null} */
  #sieve = null;
  /** @type {Tree | null} */
  #tree = null;
  /** @type {Map<string, number>} of each book, by its digest */
  #lastOpened = new Map();
  #filePicker = this.#picker("book-file", "multiple");
  #folderPicker = this.#picker("book-folder", "webkitdirectory");

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /** @type {(id: string, kind: string) => HTMLInputElement} */
  #picker(id, kind) {
    const picker = html("input", { id, type: "file", [kind]: true, hidden: true, change: () => {
      const chosen = [...picker.files ?? []].map(chosenFile);
      picker.value = ""; // so that the same file can be chosen again, once it is mended
      act(() => this.open(chosen));
    } });
    return picker;
  }

  /**
   * Files that are refused leave the earlier book open. Those that the link was waiting for leave
   * it at its place.
   * @param {Chosen[]} chosen
   */
  async open(chosen) {
    const { game } = this;
    const files = await bookOf(chosen);
    if (!files) return undefined;
    const { digest, count } = await getBook(files, 1);
    const wasAwaited = digest === game.link.digest && !(await findBook(digest));
    await keepBook(digest, files);
    const named = { tab: /** @type {const} */ ("book"), book: files.name, digest };
    if (wasAwaited) return game.go(named);
    const fresh = { ...named, only: null, record: null, page: null };
    return count === 1 ? this.#openRecord(files, 1, fresh) : game.go(fresh);
  }

  /** @type {(files: BookFiles, number: number, changes?: Partial<Link>) => Promise<void>} */
  async #openRecord(files, number, changes) {
    const { game } = this;
    const [record] = (await getRecord(files, number)).records;
    const start = "nodes" in record
      && { ...game.linkTo(record.start), ...new Tree(record).placeOf(ROOT) };
    await game.go({ ...start, tab: "book", ...changes, record: number, page: null });
  }

  async refresh() {
    const { digest, only, record, page } = this.game.link;
    const earlier = this.#tree;
    this.#contents = this.#tree = null;
    const files = (this.#files = digest ? await findBook(digest) : null);
    if (!files) return;
    if (files !== this.#sieve?.files) this.#sieve = new Sieve(files);
    if (only) this.#sieve.refresh();
    if (record === null) {
      this.#contents = await getBook(files, (!only && page) || 1);
      return;
    }
    this.#lastOpened.set(digest, record);
    const [shown] = (this.#contents = await getRecord(files, record)).records;
    if (!shown || !("nodes" in shown)) return;
    this.#tree = shown === earlier?.record ? earlier : new Tree(shown);
  }

  /** Has the records judged again, as other tables may give other verdicts. */
  forget() {
    this.#sieve = null;
  }

  #filter() {
    return this.game.link.only && this.#sieve;
  }

  /** The table that the record wants most; of a list, the first that any does. */
  lacks() {
    if (!this.#contents) return this.game.view.missing;
    return this.#contents.records.map((one) => "table" in one && one.table).find(Boolean) || null;
  }

  /** A move's comment is at the top of the panel, so that each starts there. */
  list() {
    const { digest, only, record, page, ply } = this.game.link;
    return String([digest, ...record === null ? [only, page ?? 1] : [record, ply]]);
  }

  needsRoom() {
    return this.#contents !== null && this.game.link.record === null;
  }

  /**
   * Of a record that has no position. The game's is then an earlier one, and is not shown.
   * @returns {{title: string, text: string} | null}
   */
  #page() {
    if (!this.#contents || this.game.link.record === null || this.#tree) return null;
    const [record] = this.#contents.records;
    if (!record) return { title: say.noPosition, text: say.noSuchRecord };
    return "text" in record ? { title: say.preface, text: record.text || titleOf(record) }
      : { title: say.recordNotRead, text: claimWords(record) };
  }

  headline() {
    const page = this.#page();
    return page && { tone: "", title: page.title, details: [] };
  }

  fen() {
    return this.#page() && "";
  }

  hasLine() {
    return !this.#page();
  }

  /**
   * A move that the record has takes the game down that line.
   * @type {(point: string, dragged: boolean) => Promise<void>}
   */
  async press(point, dragged) {
    const { game } = this;
    const tree = this.#tree;
    const before = game.link.moves;
    if (this.#page()) return;
    await game.press(point, dragged);
    const { fen, moves } = game.link;
    if (moves === before || fen !== tree?.record.start) return;
    const node = tree.follow(moves).at(game.ply - 1);
    if (node !== undefined) await game.go(tree.placeOf(node), "replace");
  }

  #sheet() {
    const tree = this.#tree;
    return tree
      && new RecordSheet(tree, this.game.link, (node) => acting(() => this.#goTo(tree, node)));
  }

  /** @returns {Scene} */
  scene() {
    const page = this.#page();
    return page ? { pieces: new Map(), text: page.text }
      : { ...this.game.scene(), arrow: this.#sheet()?.advice() };
  }

  /**
   * A step along the line is no entry in the history, and a change of line is.
   * @type {(tree: Tree, node: number) => Promise<void>}
   */
  #goTo(tree, node) {
    const { game } = this;
    const place = tree.placeOf(node);
    const line = tree.follow(game.link.moves);
    const isOnLine = place.fen === game.link.fen && line.length === game.link.moves.length
      && line.includes(node);
    return isOnLine ? game.step(place.ply) : game.go(place);
  }

  /**
   * Previous and Next keep to the records that the list has.
   * @type {(files: BookFiles, contents: Contents, number: number) => Element[]}
   */
  #turners(files, { count, per_page: perPage }, number) {
    const filtered = this.#filter()?.found.map((record) => record.number);
    const before = filtered?.filter((other) => other < number);
    const previous = before ? before.at(-1) : Math.min(number - 1, count);
    const next = filtered ? filtered.find((other) => other > number) : number < count && number + 1;
    const place = Math.min(before ? before.length + 1 : number, filtered?.length ?? count);
    const page = Math.ceil(place / perPage);
    /** @type {(id: string, sign: string, name: string, other?: number | false) => Element} */
    const turner = (id, sign, name, other) =>
      button(id, sign, Boolean(other), acting(() => other && this.#openRecord(files, other)), name);
    return [
      turner("previous-record", "‹", say.previous, previous),
      button("contents", say.recordOf(number, count), true,
        acting(() => this.game.go({ record: null, page: page > 1 ? page : null }))),
      turner("next-record", "›", say.next, next),
    ];
  }

  /** @type {(files: BookFiles, contents: Contents, number: number) => Child[]} */
  #record(files, contents, number) {
    const [record] = contents.records;
    const sheet = this.#sheet();
    const isNamed = record?.title && record.file !== files.name;
    return [
      html("div", { class: "buttons turners" }, ...this.#turners(files, contents, number),
        sheet?.wayBack() ?? html("button", { disabled: true }, say.mainLine)),
      record && html("div", { class: "bar" }, html("h2", {}, titleOf(record)), statusBadge(record)),
      sheet && help(claimWords(sheet.tree.record)),
      ...sheet?.movesAndComment() ?? [],
      ...sheet?.report(remarksOn(sheet.tree.record)) ?? [],
      isNamed ? help(say.fromFile(record.file)) : null,
    ];
  }

  panel() {
    const { game } = this;
    const { book, digest, record } = game.link;
    const [files, contents] = [this.#files, this.#contents];
    const pickers = [this.#filePicker, this.#folderPicker];
    const chooser = html("div", { class: "bar chooser" }, html("h2", {}, book),
      html("button", { id: "open-book", class: !files && "primary",
        click: () => this.#filePicker.click() }, say.openFiles),
      button("open-folder", say.openFolder, true, () => this.#folderPicker.click()));
    if (!files || !contents) {
      return [...pickers, chooser, !files && help(book ? say.bookGone(book) : say.bookHelp)];
    }
    const parts = record !== null ? [...this.#record(files, contents, record), chooser]
      : [chooser, ...listOf(game, contents, this.#filter(), this.#lastOpened.get(digest) ?? null,
        (number) => this.#openRecord(files, number))];
    const isWhole = record === null || contents.count === 1;
    return [...pickers, ...parts, ...isWhole ? leftoversOf(contents, files.name) : []];
  }
}
