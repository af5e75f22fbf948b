// The Practice tab: the user plays one side and the tables the other, with the values hidden.

import { act, actLater } from "./actions.js";
import { getHint, getView } from "./api.js";
import { choices, help, html } from "./dom.js";
import { recordOf } from "./explore.js";
import { turnOf } from "./fen.js";
import { askedAt } from "./game.js";
import { Studies } from "./studies.js";
import { toolButton } from "./toolbar.js";
import { endWords, inThisGame, outcomeFor, reversed, upsetWords, verdictOf } from "./values.js";
import { say } from "./words.js";

/**
 * @import {End, Hint, RankedMove, Result, Side, View} from "./api.js"
 * @import {Scene} from "./board.js"
 * @import {Game} from "./game.js"
 * @import {Link} from "./link.js"
 * @import {Mode} from "./main.js"
 * @import {Headline} from "./values.js"
 * @typedef {{before: View, played: RankedMove, best: RankedMove}} Attempt  the user's last move
 */

const REPLY_MS = 450;
const WORTH = { loss: 0, draw: 1, win: 2 };

/** @implements {Mode} */
export class Practice {
  /** @type {Attempt | null} */
  #attempt = null;
  /** @type {(Hint & {view: View}) | null} it holds for as long as that view is on show */
  #asked = null;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.studies = new Studies(game);
  }

  /**
   * The link's exercise goes on, unless the game has been taken back past its start.
   * @type {(link: Link, view: View) => Partial<Link>}
   */
  settle({ side, from, allowed, ply }, view) {
    if (from !== null && from <= ply) {
      return { side: side ?? turnOf(view.fen), allowed: (allowed ?? ply) < ply ? allowed : null };
    }
    return { side: (from === null && side) || turnOf(view.fen), from: ply, allowed: null };
  }

  get #side() {
    return this.game.link.side ?? "red";
  }

  get #from() {
    return this.game.link.from ?? 0;
  }

  get #hint() {
    return this.#asked?.view === this.game.view ? this.#asked : null;
  }

  /** @returns {End | null} here, unlike in analysis, the move limit ends a game */
  get #end() {
    const { end, at_limit: atLimit } = this.game.view;
    return end ?? (atLimit ? { how: "limit", winner: null } : null);
  }

  #isOn() {
    return this.game.view.probe !== null && this.#end === null;
  }

  #isUsersTurn() {
    return this.#isOn() && this.game.turn === this.#side;
  }

  /** The ply of the user's last turn before this one. */
  #lastTurn() {
    return this.game.ply - (this.game.turn === this.#side ? 2 : 1);
  }

  /** @returns {Result | null} how the game has ended for the user, or would with best play */
  #prospect() {
    const { probe } = this.game.view;
    if (this.#end) return outcomeFor(this.#end, this.#side);
    const value = probe && inThisGame(probe);
    return value && (this.game.turn === this.#side ? value : reversed(value)).result;
  }

  /** @returns {"win" | "draw" | null} what the last move threw away, by itself or by repeating */
  #slip() {
    const had = this.#attempt?.best.outcome ?? "loss";
    return had !== "loss" && WORTH[this.#prospect() ?? had] < WORTH[had] ? had : null;
  }

  forget() {
    this.studies.forget();
  }

  async #findAttempt() {
    const { link } = this.game;
    const ply = this.#lastTurn();
    if (ply < this.#from || ply === link.allowed) return null;
    const before = await getView(askedAt(link, ply));
    const [played, best] = [link.moves[ply], before.reply].map((wanted) =>
      before.probe?.moves.find(({ move }) => move === wanted));
    return played && best ? { before, played, best } : null;
  }

  async refresh() {
    const { game } = this;
    const { reply } = game.view;
    this.studies.refresh();
    this.#attempt = null;
    this.#attempt = await this.#findAttempt();
    if (reply && this.#isOn() && !this.#isUsersTurn() && !this.#slip()) {
      const { view } = game; // the reply joins the user's move, so that Back takes back both
      actLater(REPLY_MS, () => game.view === view && game.play(reply, "replace"));
    }
    const isWhole = this.#from === 0 && this.#side === turnOf(game.link.fen);
    if (isWhole && this.#end?.winner === this.#side) this.studies.markSolved(game.link.fen);
  }

  /** @type {(point: string, dragged: boolean) => Promise<void>} */
  async press(point, dragged) {
    if (this.#isUsersTurn()) await this.game.press(point, dragged);
  }

  /** @param {number} ply */
  #returnTo(ply) {
    return this.game.go({ moves: this.game.link.moves.slice(0, ply), ply });
  }

  async #askHint() {
    const { link, view } = this.game;
    this.#asked = { ...(await getHint(askedAt(link), this.#from)), view };
  }

  /** @returns {Scene} */
  scene() {
    const [attempt, hint] = [this.#attempt, this.#hint];
    const better = attempt && this.#slip() && attempt.played !== attempt.best && attempt.best.move;
    return { ...this.game.scene(), arrow: hint ? (hint.back ? null : hint.move) : better || null };
  }

  /** What the user's last move did. */
  #remark() {
    if (!this.#attempt) return [];
    const { before, played, best } = this.#attempt;
    const [name, better] = [played, best].map(({ move }) =>
      before.legal.filter((named) => named.move === move).map(say.move).join());
    if (WORTH[played.outcome] < WORTH[best.outcome]) {
      return [(played.outcome === "draw" ? say.onlyDraws : say.loses)(name, better)];
    }
    if (!this.#isOn()) return [];
    const comparable = [played, best].every((judged) =>
      judged.outcome === "win" && !judged.outcome_reason && !judged.by_rule);
    const delay = comparable ? (played[this.game.metric] ?? 0) - (best[this.game.metric] ?? 0) : 0;
    return [delay > 0 ? say.slower(name, delay) : say.kept(name)];
  }

  /** @returns {Headline} */
  headline() {
    const [end, hint, prospect, slip] = [this.#end, this.#hint, this.#prospect(), this.#slip()];
    if (!prospect) return verdictOf(this.game);
    if (hint?.back) return { tone: "loss", title: say.winGone, details: [say.goBack(hint.back)] };
    const causes = end ? endWords(end) : upsetWords(this.game.view, this.game.turn);
    const details = [...this.#remark(), ...causes];
    if (slip) return { tone: "loss", title: say.slipped[slip], details };
    if (end) return { tone: prospect, title: say.outcomes[prospect], details };
    const turn = this.#isUsersTurn() ? say.yourMove : say.theirMove;
    return { tone: this.#side, title: say.goals[prospect], details: [turn, ...details] };
  }

  /** The button for what the user may want next. */
  #nextTool() {
    const { game } = this;
    const back = this.#hint?.back;
    if (back) {
      return toolButton("go-back", say.goBackButton, true,
        () => this.#returnTo(game.ply - 2 * back));
    }
    return this.#slip() && this.#isOn()
      ? toolButton("play-on", say.playOn, true, () => game.go({ allowed: this.#lastTurn() }))
      : toolButton("hint", say.hint, this.#isUsersTurn(), () => this.#askHint());
  }

  tools() {
    return [
      toolButton("take-back", say.takeBack, this.#lastTurn() >= this.#from,
        () => this.#returnTo(Math.max(this.#lastTurn(), this.#from))),
      this.#nextTool(),
      toolButton("restart", say.restart, this.game.ply > this.#from,
        () => this.#returnTo(this.#from)),
    ];
  }

  panel() {
    const { game } = this;
    return [
      game.view.probe?.progress_assured === false && help(say.hintsMayWander),
      html("div", { class: "bar" }, html("h2", {}, say.youPlay),
        choices("side", say.sides, this.#side, (/** @type {Side} */ side) =>
          act(() => game.go({ side, from: game.ply, flip: side === "black" })))),
      ...this.studies.parts(),
      help(say.practiceHelp),
      game.ply > 0 && recordOf(game, null),
    ];
  }
}
