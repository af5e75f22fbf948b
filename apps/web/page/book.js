// The Book tab: a file's records, listed with the tables' verdicts, or one of them on the board.

import { act, acting, notify } from "./actions.js";
import { getBook, getRecord } from "./api.js";
import { help, html } from "./dom.js";
import { findBook, keepBook } from "./library.js";
import { RecordSheet, claimWords, statusBadge } from "./record.js";
import { ROOT, Tree } from "./tree.js";
import { say } from "./words.js";

/**
 * @import {Contents, ListedRecord} from "./api.js"
 * @import {Child} from "./dom.js"
 * @import {Game} from "./game.js"
 * @import {BookFile} from "./library.js"
 * @import {Mode} from "./main.js"
 */

const MAX_FILE_MIB = 32; // the server would hang up on a larger one, which a browser cannot explain

/** @type {(id: string, label: string, enabled: boolean, action: () => unknown) => Element} */
const button = (id, label, enabled, action) =>
  html("button", { id, disabled: !enabled, click: acting(action) }, label);

/** @implements {Mode} */
export class Book {
  /** @type {BookFile | null} */
  #file = null;
  /** @type {Contents | null} a page of the list, or the link's one record */
  #contents = null;
  /** @type {Tree | null} */
  #tree = null;
  #picker = html("input", { id: "book-file", type: "file", hidden: true, change: () => {
    const [file] = this.#picker.files ?? [];
    this.#picker.value = ""; // so that the same file can be chosen again, once it is mended
    if (file) act(() => this.open(file));
  } });

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /**
   * A file that is refused leaves the earlier book open.
   * @param {File} chosen
   */
  async open(chosen) {
    const { name, size } = chosen;
    if (size > MAX_FILE_MIB * 2 ** 20) return notify(say.fileTooLarge(MAX_FILE_MIB), "fault");
    const bytes = await chosen.arrayBuffer().catch(() => null);
    if (!bytes) return notify(say.fileUnreadable(name), "fault");
    const file = { name, bytes };
    const { count } = await getBook(file, 1);
    await keepBook(file);
    return count === 1 ? this.#openRecord(file, 1)
      : this.game.go({ tab: "book", book: name, record: null, page: null });
  }

  /** @type {(file: BookFile, number: number) => Promise<void>} */
  async #openRecord(file, number) {
    const { game } = this;
    const [record] = (await getRecord(file, number)).records;
    const start = "nodes" in record
      && { ...game.linkTo(record.start), ...new Tree(record).placeOf(ROOT) };
    await game.go({ ...start, tab: "book", book: file.name, record: number, page: null });
  }

  async refresh() {
    const { book, record, page } = this.game.link;
    const earlier = this.#tree;
    this.#contents = this.#tree = null;
    const file = (this.#file = book ? await findBook(book) : null);
    if (!file) return;
    if (record === null) {
      this.#contents = await getBook(file, page || 1);
      return;
    }
    const [shown] = (this.#contents = await getRecord(file, record)).records;
    if (!shown || "error" in shown) return;
    this.#tree = shown === earlier?.record ? earlier : new Tree(shown);
  }

  /** The table that the record wants most; of a list, the first that any does. */
  lacks() {
    if (!this.#contents) return this.game.view.missing;
    return this.#contents.records.map((one) => "table" in one && one.table).find(Boolean) || null;
  }

  /**
   * A move that the record has takes the game down that line.
   * @type {(point: string, dragged: boolean) => Promise<void>}
   */
  async press(point, dragged) {
    const { game } = this;
    const tree = this.#tree;
    const before = game.link.moves;
    await game.press(point, dragged);
    const { fen, moves } = game.link;
    if (moves === before || fen !== tree?.record.start) return;
    const node = tree.follow(moves).at(game.ply - 1);
    if (node !== undefined) await game.go(tree.placeOf(node), "replace");
  }

  scene() {
    return this.game.scene();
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

  /** @type {(file: BookFile, contents: Contents, number: number) => Child[]} */
  #record(file, { count, per_page: perPage, records: [record] }, number) {
    const { game } = this;
    const tree = this.#tree;
    const page = Math.ceil(Math.min(number, count) / perPage);
    /** @type {(id: string, label: string, other: number) => Element} */
    const turn = (id, label, other) =>
      button(id, label, other >= 1 && other <= count, () => this.#openRecord(file, other));
    const sheet = tree
      && new RecordSheet(tree, game.link, (node) => acting(() => this.#goTo(tree, node)));
    return [
      html("div", { class: "buttons" }, turn("previous-record", say.previous, number - 1),
        button("contents", say.recordOf(number, count), true,
          () => game.go({ record: null, page: page > 1 ? page : null })),
        turn("next-record", say.next, number + 1)),
      record ? html("div", { class: "bar" }, html("h2", {}, record.title), statusBadge(record))
        : null,
      help(record ? claimWords(record) : say.noSuchRecord),
      ...sheet?.parts() ?? [],
    ];
  }

  /** @type {(file: BookFile, contents: Contents) => Child[]} */
  #list(file, { count, per_page: perPage, records }) {
    const { game } = this;
    const [page, pages] = [game.link.page || 1, Math.ceil(count / perPage)];
    /** @param {ListedRecord} record */
    const row = (record) => html("li", {}, html("button",
      { id: `record-${record.number}`, click: acting(() => this.#openRecord(file, record.number)) },
      html("small", {}, String(record.number)),
      html("span", { class: "entry" }, record.title, html("small", {}, claimWords(record))),
      statusBadge(record)));
    return [
      (pages > 1 || page > 1) && html("div", { class: "bar" },
        button("previous-page", say.previous, page > 1,
          () => game.go({ page: Math.min(page - 1, pages) })),
        say.pageOf(page, pages),
        button("next-page", say.next, page < pages, () => game.go({ page: page + 1 }))),
      html("ol", { class: "moves contents" }, ...records.map(row)),
    ];
  }

  /** @param {Contents} contents */
  #unused({ unused, unused_count: count, unused_fields: fields }) {
    const names = Object.keys(fields);
    return [
      ...unused.map((part) => help(say.unused[part.kind](part))),
      count > unused.length && help(say.more(count - unused.length)),
      names.length > 0 && help(say.unusedFields(names)),
    ];
  }

  panel() {
    const { book, record } = this.game.link;
    const [file, contents] = [this.#file, this.#contents];
    const chooser = html("div", { class: "bar" }, html("h2", {}, book),
      html("button", { id: "open-book", class: !file && "primary",
        click: () => this.#picker.click() }, say.openBook));
    if (!file || !contents) {
      return [this.#picker, chooser, !file && help(book ? say.bookGone(book) : say.bookHelp)];
    }
    const parts = record === null ? [chooser, ...this.#list(file, contents)]
      : [...this.#record(file, contents, record), chooser];
    return [this.#picker, ...parts, ...this.#unused(contents)];
  }
}
