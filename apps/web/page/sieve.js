// Finds a book's contradicted records. To review them all takes long, so it goes a page at a time.

import { getBook } from "./api.js";
import { Background } from "./background.js";

/**
 * @import {ListedRecord} from "./api.js"
 * @import {BookFiles} from "./library.js"
 */

export class Sieve {
  /** @type {ListedRecord[]} */
  found = [];
  checked = 0;
  #nextPage;

  /** @param {BookFiles} files */
  constructor(files) {
    this.files = files;
    this.#nextPage = this.#reading(1);
  }

  /** @param {number} page */
  #reading(page) {
    return new Background(() => getBook(this.files, page));
  }

  get refusal() {
    return this.#nextPage.refusal;
  }

  /** Takes in the page that has come, and asks for the next. */
  refresh() {
    const contents = this.#nextPage.answer;
    if (contents && this.checked < contents.count) {
      const { records, count, per_page: perPage } = contents;
      this.found.push(...records.filter((one) => "status" in one && one.status === "contradicted"));
      this.checked += records.length;
      if (this.checked < count) this.#nextPage = this.#reading(this.checked / perPage + 1);
    }
    this.#nextPage.ask();
  }
}
