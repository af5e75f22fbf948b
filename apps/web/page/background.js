// For answers that may take long, and that the rest of the page need not wait for.

import { drawSoon, notify } from "./actions.js";
import { Abandoned, Refusal } from "./api.js";
import { say } from "./words.js";

/** @template Answer */
export class Background {
  /** @type {Answer | null} */
  answer = null;
  /** The server's reason, if it refused. */
  refusal = "";
  #isAsked = false;

  /** @param {() => Promise<Answer>} request */
  constructor(request) {
    this.request = request;
  }

  /** Asks, unless that is under way or answered. The page is drawn again when the answer comes. */
  ask() {
    if (this.#isAsked) return;
    this.#isAsked = true;
    this.request().then((answer) => {
      this.answer = answer;
      drawSoon();
    }, (error) => {
      if (!(error instanceof Refusal || error instanceof Abandoned)) throw error;
      this.refusal = error.message;
      this.#isAsked = this.refusal !== "";
      if (error instanceof Refusal && !this.refusal) notify(say.unreachable, "fault");
      else drawSoon();
    });
  }
}
