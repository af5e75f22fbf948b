// Keeps an eye on the server: on the build that it runs, and on whether its tables have changed.

import { drawSoon, serverAnswers } from "./actions.js";
import { getProgress } from "./api.js";

/** @import {Progress} from "./api.js" */

const BUILDING_POLL_MS = 300;
const IDLE_POLL_MS = 2000;

export class Watch {
  /** @type {Progress | null} */
  progress = null;
  /** @type {number | null} of the server's tables, when the page last asked them afresh */
  #edition = null;
  /** @type {number | undefined} */
  #timer;

  /** @param {(progress: Progress) => void} advance hears how far a running build has come */
  constructor(advance) {
    this.advance = advance;
  }

  /**
   * Takes the server's latest word. A poll that is under way is older, and is ignored.
   * @param {Progress | null} progress
   */
  hear(progress) {
    this.progress = progress;
    this.#edition ??= progress?.edition ?? null;
    clearTimeout(this.#timer);
    const timer = setTimeout(() => this.#poll(timer),
      progress?.state === "running" ? BUILDING_POLL_MS : IDLE_POLL_MS);
    this.#timer = timer;
  }

  async look() {
    this.hear(this.progress); // the polls go on even if this request fails
    this.hear(await getProgress());
  }

  /** While a build runs, its new tables can wait. */
  #hasNewTables() {
    const { progress } = this;
    return progress !== null && progress.state !== "running" && progress.edition !== this.#edition;
  }

  /** Whether the tables have changed since the last call, so that all must be asked again. */
  takeChange() {
    if (!this.#hasNewTables()) return false;
    this.#edition = this.progress?.edition ?? null;
    return true;
  }

  /** @param {number} timer */
  async #poll(timer) {
    const known = this.progress;
    const progress = document.hidden ? null : await getProgress().catch(() => null);
    if (timer !== this.#timer) return;
    this.hear(progress ?? known);
    if (!progress) return;
    if (progress.state === "running") this.advance(progress);
    if (serverAnswers() || progress.state !== known?.state || this.#hasNewTables()) drawSoon();
  }
}
