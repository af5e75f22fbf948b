// The text field: what the user has put there, loading it, and what there is to say about it.

import { act, acting } from "./actions.js";
import { byId, fill, html } from "./dom.js";
import { turnOf } from "./fen.js";
import { HORSE_AGAINST_ADVISOR } from "./game.js";
import { STRAY_END, readLink, searchOfOwnLink } from "./link.js";
import { say } from "./words.js";

/**
 * @import {Reading} from "./api.js"
 * @import {Child} from "./dom.js"
 * @import {Game} from "./game.js"
 * @import {Link} from "./link.js"
 * @import {Headline} from "./values.js"
 * @typedef {Reading & {isStray: boolean, over: string}} Remark  On a text that was not read just as
 *   it stands. `over` is the position that the board then showed.
 */

export class Field {
  #input = /** @type {HTMLInputElement} */ (byId("fen"));
  /**
   * Whose text the field has. The page's follows the board. The user's stays until something else
   * loads, and while it is being typed even then.
   * @type {"page" | "typed" | "submitted"}
   */
  #text = "page";
  /** @type {Remark | null} */
  #remark = null;
  /** The game that was loaded when the text or the remark came. */
  #loaded = "";

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    const input = this.#input;
    let hadFocus = false;
    input.addEventListener("pointerdown", () => (hadFocus = document.activeElement === input));
    input.addEventListener("click", () => {
      if (!hadFocus && input.selectionStart === input.selectionEnd) input.select();
    });
    input.addEventListener("input", () => (this.#text = "typed"));
    input.addEventListener("blur", () => {
      if (input.value === "") this.#text = "page";
    });
    input.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !event.isComposing) act(() => this.#dismiss());
    });
    byId("entry").addEventListener("submit", (event) => {
      event.preventDefault();
      const text = input.value;
      this.#text = "submitted";
      act(() => this.#load(text));
    });
  }

  #dismiss() {
    this.#text = "page";
    this.#remark = null;
  }

  /**
   * @param {Link} link
   * @param {"push" | "replace" | "keep"} entry
   * @param {boolean} isStray whether a mark was left off the link's end
   */
  async #open(link, entry, isStray) {
    const { game } = this;
    const reading = await game.open(link, entry);
    const isPlain = !reading.flaw && !reading.side_assumed && !isStray;
    this.#remark = isPlain ? null : { ...reading, isStray, over: game.view.fen };
    this.#loaded = game.link.fen;
    return reading;
  }

  /** @param {string} text */
  async #load(text) {
    const { game } = this;
    const search = searchOfOwnLink(text);
    const link = search ? { ...readLink(search), lang: game.link.lang } : game.linkTo(text || " ");
    const { flaw } = await this.#open(link, "push", false);
    if (!flaw && this.#text === "submitted") this.#text = "page";
  }

  /** Shows what the address bar holds. A position that cannot be read comes into the field. */
  async followAddress() {
    const link = this.game.takeAddress();
    const isStray = STRAY_END.test(location.search);
    const { start } = await this.#open({ ...link, lang: this.game.link.lang || link.lang },
      isStray ? "keep" : "replace", isStray);
    if (this.#text === "typed") return;
    this.#text = start ? "page" : "submitted";
    if (!start) this.#input.value = link.fen;
  }

  /** Forgets what was about an earlier game, once another has loaded. */
  refresh() {
    if (this.game.link.fen === this.#loaded) return;
    this.#loaded = this.game.link.fen;
    this.#remark = null;
    if (this.#text !== "typed" || document.activeElement !== this.#input) this.#text = "page";
  }

  /**
   * The verdict of the earlier position must not pass for that of a text that was refused.
   * @returns {Headline | null}
   */
  headline() {
    const { game } = this;
    const remark = this.#remark;
    if (!remark?.flaw || remark.start || remark.illegal) return null;
    if (remark.over !== game.view.fen || game.link.tab === "editor") return null;
    return { tone: "loss", title: say.notRead, details: [say.reason(remark.flaw)] };
  }

  /** @type {(id: string, label: string, text: string) => Element} */
  #loader(id, label, text) {
    return html("button", { id, click: acting(() => {
      this.#text = "submitted";
      this.#input.value = text;
      return this.#load(text);
    }) }, label);
  }

  /** @type {(remark: Remark) => Child[]} */
  #words({ start, moves, illegal, side_assumed: assumed, flaw, isStray }) {
    const isGarbled = !start && !illegal;
    const mayTurn = assumed && start && moves?.length === 0 && turnOf(start) === "red";
    const sentences = [
      flaw && start && say.movesCut(moves?.length ?? 0, flaw),
      flaw && illegal && say.openedInSetUp(flaw),
      flaw && isGarbled && !this.headline() && say.textRefused(flaw),
      isGarbled && say.whatToType,
      assumed && say.redAssumed,
      isStray && say.strayMark,
    ];
    return [
      html("p", {}, sentences.filter(Boolean).join(" "), " ",
        isGarbled && this.#loader("example", HORSE_AGAINST_ADVISOR, HORSE_AGAINST_ADVISOR),
        mayTurn ? this.#loader("black-moves", say.toMove.black, start.replace(" w", " b")) : null),
      html("button", { id: "dismiss", class: "quiet", title: say.dismiss, "aria-label": say.dismiss,
        click: acting(() => this.#dismiss()) }, "✕"),
    ];
  }

  /** @param {string} fen the position on the board */
  draw(fen) {
    const input = this.#input;
    input.placeholder = input.ariaLabel = say.position;
    if (this.#text === "page" && input.value !== fen) {
      input.value = fen;
      if (document.activeElement === input) input.select(); // so that a paste still replaces it
    }
    fill(byId("remark"), this.#remark ? this.#words(this.#remark) : []);
  }
}
