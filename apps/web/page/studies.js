// The studies of an ending, as Practice offers them, and those that the user has solved.

import { acting } from "./actions.js";
import { getStudies } from "./api.js";
import { Background } from "./background.js";
import { help, html } from "./dom.js";
import { turnOf } from "./fen.js";
import { recall, remember } from "./storage.js";
import { say } from "./words.js";

/**
 * @import {Valued} from "./api.js"
 * @import {Child} from "./dom.js"
 * @import {Game} from "./game.js"
 * @typedef {Background<{studies: Valued[]}>} Search
 */

export class Studies {
  /** @type {Search | null} */
  #search = null;
  #material = "";
  #solved = new Set(recall("solved")?.split("\n"));

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /** The search may be long, so the exercise does not wait for it. */
  refresh() {
    const material = this.game.link.studies;
    if (material !== this.#material) this.forget();
    this.#material = material;
    if (material) (this.#search ??= new Background(() => getStudies(material))).ask();
  }

  /** Has the next refresh search again, as other tables may give another answer. */
  forget() {
    this.#search = null;
  }

  /** @param {string} fen a position that the user has played to a win */
  markSolved(fen) {
    if (!this.game.link.studies || this.#solved.has(fen)) return;
    this.#solved = new Set([...this.#solved, ...recall("solved")?.split("\n") ?? [], fen]);
    remember("solved", [...this.#solved].join("\n"));
  }

  /** @param {string} fen */
  #starting(fen) {
    return acting(() => this.game.go({ ...this.game.linkTo(fen), flip: turnOf(fen) === "black" }));
  }

  /** @type {(study: Valued, i: number) => Element} */
  #button({ fen }, i) {
    const isSolved = this.#solved.has(fen);
    return html("button", {
      id: `study-${i + 1}`,
      class: isSolved && "solved",
      title: isSolved && say.solved,
      "aria-pressed": String(fen === this.game.link.fen),
      click: this.#starting(fen),
    }, String(i + 1), isSolved && " ✓");
  }

  /** @type {(search: Search) => Child[]} */
  #list({ answer, refusal }) {
    const studies = answer?.studies;
    const next = studies?.[studies.findIndex(({ fen }) => fen === this.game.link.fen) + 1];
    const state = studies ? (studies.length > 0 ? say.studiesHelp : say.noStudies)
      : refusal ? say.refused(refusal) : say.seekingStudies;
    return [
      html("div", { class: "bar" }, html("h2", {}, say.studiesOf(this.#material)),
        html("button", { id: "next-study", disabled: !next,
          click: next ? this.#starting(next.fen) : null }, say.next)),
      html("div", { class: "buttons studies" },
        ...studies?.map((study, i) => this.#button(study, i)) ?? []),
      help(state),
    ];
  }

  /** @returns {Child[]} */
  parts() {
    const { game } = this;
    const search = this.#search;
    const isOffered = !search?.refusal && (game.link.studies === game.view.material
      || search?.answer?.studies.some(({ fen }) => fen === game.link.fen));
    return [
      ...search ? this.#list(search) : [],
      !isOffered && game.view.probe && html("div", { class: "buttons" }, html("button", {
        id: "studies",
        click: acting(() => {
          this.forget();
          return game.go({ studies: game.view.material });
        }),
      }, say.offerStudies)),
    ];
  }
}
