// The list of a book's records, and what its files leave unused.

import { act, acting } from "./actions.js";
import { claimWords, statusBadge, titleOf } from "./claims.js";
import { button, choices, help, html } from "./dom.js";
import { say } from "./words.js";

/**
 * @import {Contents, ListedRecord} from "./api.js"
 * @import {Child} from "./dom.js"
 * @import {Game} from "./game.js"
 * @import {Sieve} from "./sieve.js"
 */

/**
 * @param {Game} game
 * @param {Contents} contents one page of it
 * @param {Sieve | null} sieve whose records are listed in their place
 * @param {number | null} lastOpened the record that the user comes back from
 * @param {(number: number) => unknown} open
 * @returns {Child[]}
 */
export function listOf(game, contents, sieve, lastOpened, open) {
  const { count, per_page: perPage } = contents;
  const [page, pages] = [game.link.page || 1, Math.ceil((sieve?.found.length ?? count) / perPage)];
  const records = sieve?.found.slice((page - 1) * perPage, page * perPage) ?? contents.records;
  /** @param {ListedRecord} record */
  const row = (record) => html("li", {}, html("button", {
    id: `record-${record.number}`,
    "aria-current": record.number === lastOpened,
    click: acting(() => open(record.number)),
  },
  html("small", {}, String(record.number)),
  html("span", { class: "entry" }, titleOf(record), html("small", {}, claimWords(record))),
  statusBadge(record)));
  const labels = { all: say.allRecords(count), contradicted: say.statuses.contradicted };
  return [
    html("div", { class: "bar heads-list" },
      choices("only", labels, game.link.only ?? "all", (choice) =>
        act(() => game.go({ only: choice === "all" ? null : choice, page: null }))),
      (pages > 1 || page > 1) && html("div", { class: "pager" },
        button("previous-page", "‹", page > 1,
          acting(() => game.go({ page: Math.min(page - 1, pages) })), say.previous),
        `${page}/${pages}`,
        button("next-page", "›", page < pages, acting(() => game.go({ page: page + 1 })),
          say.next))),
    html("ol", { class: "moves contents" }, ...records.map(row)),
    sieve && help(sieve.refusal ? say.refused(sieve.refusal)
      : say.sifted(sieve.found.length, sieve.checked, count)),
  ];
}

/** @type {(contents: Contents, bookName: string) => Child[]} */
export function leftoversOf({ unused, unused_count: count, ...contents }, bookName) {
  const { unused_fields: fields, passed_over: passed, passed_count: passedCount } = contents;
  return [
    passedCount > 0 && help(say.passedOver(passed, passedCount)),
    ...unused.map((part) =>
      help(part.file !== bookName && `${part.file}: `, say.unused[part.kind](part))),
    count > unused.length && help(say.more(count - unused.length)),
    Object.keys(fields).length > 0 && help(say.unusedFields(fields)),
  ];
}
