// The link is the page's whole state. docs/web.md has its fields.

import { isDiagram } from "./fen.js";

/**
 * @import {Metric, Side} from "./api.js"
 * @typedef {typeof TABS[number]} Tab
 *
 * @typedef {object} Link  Empty text and null stand for a field that is left out.
 * @property {string} fen the first position
 * @property {string[]} moves
 * @property {number} ply how many of them have been played
 * @property {number | null} best the ply from which they are the best line
 * @property {Tab} tab
 * @property {string} point of the mapped piece
 * @property {Side | null} side the pupil's
 * @property {number | null} from the ply at which the exercise starts
 * @property {number | null} allowed the ply of a slip that the pupil played on from
 * @property {string} studies the ending whose studies are offered
 * @property {string} setup the diagram in Set up, which may be illegal
 * @property {string} book its name
 * @property {string} digest of its content, by which it is found
 * @property {"contradicted" | null} only the records that are listed
 * @property {number | null} record its number, from 1
 * @property {number | null} page of the book's list, from 1
 * @property {string} filter
 * @property {string[]} open the tables whose statistics show
 * @property {Metric} metric
 * @property {boolean} flip
 * @property {string} lang
 */

export const TABS = /** @type {const} */ (
  ["explore", "map", "practice", "editor", "book", "tables"]);

/** A sentence's last mark often sticks to a link that ends it. */
export const STRAY_END = new RegExp(
  `(?:[.,;:!)>]|${[..."。，、；：！？）》】」”>"].map(encodeURIComponent).join("|")})+$`, "i");

/**
 * Any text will do: a field that makes no sense takes its default.
 * @param {string} search
 * @returns {Link}
 */
export function readLink(search) {
  const query = new URLSearchParams(search.replace(STRAY_END, ""));
  /** @param {string} name */
  const text = (name) => query.get(name) ?? "";
  /** @param {string} name */
  const list = (name) => text(name).split(/[\s,]+/).filter(Boolean);
  /** @param {string} name */
  const number = (name) => (/^\d{1,9}$/.test(text(name)) ? Number(text(name)) : null);
  /** @type {<Word>(name: string, words: readonly Word[]) => Word | null} */
  const word = (name, words) => words.find((one) => one === text(name)) ?? null;
  return {
    fen: text("fen"),
    moves: list("moves"),
    ply: number("ply") ?? Infinity,
    best: number("best"),
    tab: word("tab", TABS) ?? "explore",
    point: text("point"),
    side: word("side", /** @type {const} */ (["red", "black"])),
    from: number("from"),
    allowed: number("allowed"),
    studies: text("studies"),
    setup: isDiagram(text("setup")) ? text("setup") : "",
    book: text("book"),
    digest: text("digest"),
    only: word("only", /** @type {const} */ (["contradicted"])),
    record: number("record"),
    page: number("page"),
    filter: text("filter"),
    open: list("open"),
    metric: text("metric") === "dtc" ? "dtc" : "dtm",
    flip: query.has("flip") && !/^(0|false|no|off)$/i.test(text("flip")),
    lang: text("lang"),
  };
}

/** @param {Link} link */
export function writeLink(link) {
  const fields = {
    ...link,
    moves: link.moves.join(" "),
    ply: link.ply < link.moves.length ? link.ply : null,
    tab: link.tab === "explore" ? null : link.tab,
    open: link.open.join(" "),
    metric: link.metric === "dtm" ? null : link.metric,
    flip: link.flip ? 1 : null,
  };
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) {
    if (value !== null && value !== "") query.set(name, String(value));
  }
  // A field of our own never ends in what would be taken for a stray mark.
  const search = `?${query}`.replaceAll("%2F", "/");
  return STRAY_END.test(search) ? `${search}&` : search;
}

/**
 * The query of a pasted link to this page, on any server, as the address bar would hold it; or null
 * if the text is something else. Chat programs add fields of their own, and other sites' links
 * have a `fen` too, but their moves may be in any notation.
 * @param {string} text
 */
export function searchOfOwnLink(text) {
  const query = /^(?:.*?https?:)?\S*?(\?[^#]+)/.exec(text.trim())?.[1];
  if (!query) return null;
  const { search } = new URL(query, location.href);
  const link = readLink(search);
  const names = [...new URLSearchParams(search.replace(STRAY_END, "")).keys()];
  const isOwn = (names.length > 0 && names.every((name) => Object.hasOwn(link, name)))
    || link.tab !== "explore"
    || (link.fen !== "" && link.moves.every((move) => /^[a-i](\d([a-i]\d?)?)?$/.test(move)));
  return isOwn ? search : null;
}
