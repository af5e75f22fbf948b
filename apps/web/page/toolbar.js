// The buttons under the board, and their keys.

import { actLater, acting, notify } from "./actions.js";
import { getLine } from "./api.js";
import { html, svg } from "./dom.js";
import { askedAt, plain } from "./game.js";
import { say } from "./words.js";

/**
 * @import {Child} from "./dom.js"
 * @import {Game} from "./game.js"
 */

const STEP_MS = 700;

const ICONS = {
  first: "M7 6v12M17 6l-6 6 6 6",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  last: "M17 6v12M7 6l6 6-6 6",
  bestLine: "M8 5.5v13L18.5 12z",
  pause: "M9 6v12M15 6v12",
  flip: "M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4",
  share: "M9.5 14.5l5-5M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
};

/** @type {Record<string, string | undefined>} from a key to the button that it presses */
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", f: "flip" };

async function share() {
  try {
    await navigator.clipboard.writeText(location.href);
    notify(say.copied);
  } catch {
    notify(say.copyYourself); // browsers keep the clipboard from plain HTTP beyond loopback
  }
}

/** @type {(name: keyof ICONS, enabled: boolean, action: () => unknown) => Element} */
function button(name, enabled, action) {
  const isMain = name === "bestLine" || name === "pause";
  return html("button", {
    id: isMain ? "best-line" : name,
    class: isMain && "primary",
    title: say[name],
    "aria-label": say[name],
    disabled: !enabled,
    click: acting(action),
  }, svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: ICONS[name] })), isMain && say[name]);
}

export class Toolbar {
  /** The place that the best line has been played to. It plays on while the game stays there. */
  #playedTo = "";

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  #place() {
    const { fen, moves, ply, tab } = this.game.link;
    return String([fen, moves, ply, tab]);
  }

  async #startBestLine() {
    const { game } = this;
    const { best, ply } = game.link;
    if (best === null || ply < best) {
      const { moves } = await getLine(askedAt(game.link));
      await game.go({ moves: plain(moves), best: ply });
    }
    await this.#playOn();
  }

  async #playOn() {
    const { game } = this;
    await game.step(game.ply + 1);
    if (game.ply < game.line.length) this.#playedTo = this.#place();
    else notify(say.lineEnds[(await getLine(askedAt(game.link, game.link.best ?? 0))).end] ?? "");
  }

  refresh() {
    if (this.#playedTo !== this.#place()) this.#playedTo = "";
    else actLater(STEP_MS, () => this.#playedTo && this.#playOn());
  }

  #steppers() {
    const { game } = this;
    const { probe, end } = game.view;
    const hasFuture = game.ply < game.line.length;
    const hasLine = probe !== null && !end && (probe.progress_assured || probe.result === "draw");
    return [
      button("first", game.ply > 0, () => game.step(0)),
      button("back", game.ply > 0, () => game.step(game.ply - 1)),
      button("forward", hasFuture, () => game.step(game.ply + 1)),
      button("last", hasFuture, () => game.step(game.line.length)),
      this.#playedTo
        ? button("pause", true, () => (this.#playedTo = ""))
        : button("bestLine", hasLine, () => this.#startBestLine()),
    ];
  }

  /** @param {Child[]} tools a tab's own, in place of those that step through the line */
  buttons(tools = this.#steppers()) {
    const { game } = this;
    return [
      ...tools,
      button("flip", true, () => game.look({ flip: !game.link.flip })),
      button("share", true, share),
    ];
  }
}

/** @type {(id: string, label: string, enabled: boolean, action: () => unknown) => Element} */
export const toolButton = (id, label, enabled, action) =>
  html("button", { id, class: "worded", disabled: !enabled, click: acting(action) }, label);

/** @param {KeyboardEvent} event */
export function pressKey(event) {
  const id = KEYS[event.key];
  const isTyping = event.target instanceof HTMLInputElement;
  if (!id || isTyping || event.defaultPrevented) return;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  document.getElementById(id)?.click();
}
