// The Moves tab: every legal move with its value, in a list and on the board.

import { act, actingOnce } from "./actions.js";
import { drawArrow, pieceElement } from "./board.js";
import { choices, help, html } from "./dom.js";
import { moveNumber, origin, piecesOf, target } from "./fen.js";
import {
  bareValue, distanceWords, inThisGame, isByRule, markOf, outcomeFor, resultWords, toneOf,
} from "./values.js";
import { say } from "./words.js";

/**
 * @import {Metric, NamedMove, Value} from "./api.js"
 * @import {Mark, Scene} from "./board.js"
 * @import {Game} from "./game.js"
 * @import {Mode} from "./main.js"
 * @typedef {{named: NamedMove, value: Value | null, warning: string}} Row
 */

/**
 * The moves played so far, numbered as in a game record.
 * @param {Game} game
 * @param {((ply: number) => void) | null} goTo
 */
export function recordOf(game, goTo) {
  const line = goTo ? game.line : game.view.played;
  const moves = line.map((named, i) => {
    const number = moveNumber(game.view.start, i);
    return html("button", {
      id: `ply-${i + 1}`,
      "aria-current": i + 1 === game.ply,
      disabled: !goTo,
      tabindex: -1, // the arrow keys go through them
      click: () => goTo?.(i + 1),
    }, (number.endsWith(".") || i === 0) && html("small", {}, number), say.move(named));
  });
  return html("div", { class: "record", "data-empty": say.noMovesYet }, ...moves);
}

/** @param {Game} game */
export function metricChoices(game) {
  if (game.view.metrics.length < 2) return null;
  return choices("metric", say.metrics, game.metric, (/** @type {Metric} */ metric) =>
    act(() => game.look({ metric, best: null })));
}

/** @implements {Mode} */
export class Explorer {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /** @type {(point: string, dragged: boolean) => Promise<void>} */
  press(point, dragged) {
    return this.game.press(point, dragged);
  }

  lacks() {
    const { missing, probe, material } = this.game.view;
    return probe?.progress_assured === false ? material : missing;
  }

  list() {
    return this.game.view.fen + this.game.ply;
  }

  /** The move that Best line plays here. */
  best() {
    const { link, view } = this.game;
    const inLine = link.best !== null && link.ply >= link.best && link.moves[link.ply];
    return inLine || (view.best ?? view.reply);
  }

  /**
   * In the order of best play; without a table, in any order and with no values, but for a
   * move that ends the game by repetition.
   * @returns {Row[]}
   */
  rows() {
    const { game } = this;
    const ranked = game.view.probe?.moves ?? [];
    const order = [this.best(), ...ranked.map(({ move }) => move)];
    return game.legal().map((named) => {
      const judged = ranked.find(({ move }) => move === named.move);
      const ruling = named.end ? bareValue(outcomeFor(named.end, game.turn)) : null;
      const upset = judged?.outcome_reason && say.moveUpsets[judged.outcome_reason];
      const warning = named.end ? say.thirdTime : upset || (judged?.banned ? say.banned : "");
      return { named, value: judged ? inThisGame(judged) : ruling, warning };
    }).sort((a, b) => order.indexOf(a.named.move) - order.indexOf(b.named.move));
  }

  /** @returns {Scene} */
  scene() {
    const { game } = this;
    const { selected } = game;
    const rows = this.rows().filter(({ named }) => !selected || origin(named.move) === selected);
    /** @type {Map<string, Mark[]>} */
    const marks = new Map();
    for (const { named, value, warning } of rows) {
      const name = say.move(named) + (warning && ` (${warning})`);
      const mark = value ? markOf(value, game.metric, name) : { tone: "", text: "", title: name };
      marks.set(target(named.move), [...(marks.get(target(named.move)) ?? []), mark]);
    }
    const arrow = selected || game.view.end ? null : this.best();
    const markStyle = selected && game.view.probe ? "discs" : "dots";
    return { ...game.scene(), marks, markStyle, arrow };
  }

  /** @param {Row} row */
  row({ named, value, warning }) {
    const { game } = this;
    const { move } = named;
    const button = html("button", {
      id: `move-${move}`,
      click: actingOnce(() => game.play(move)),
      // A row that comes to lie under a resting pointer must not take the arrow from the best move.
      pointermove: () => drawArrow(move),
      pointerleave: () => drawArrow(),
    },
    pieceElement(piecesOf(game.view.fen).get(origin(move)) ?? ""),
    html("b", {}, say.move(named)),
    html("code", {}, move),
    warning && html("small", { class: "warning" }, warning),
    html("span", { class: "distance" }, value && distanceWords(value, game.metric)),
    value && html("span", { class: `badge ${toneOf(value, game.metric)}` },
      resultWords(value, game.metric)));
    return html("li", {}, button);
  }

  byRuleHelp() {
    const { view: { probe, end, line_plies: whole }, link, metric } = this.game;
    const distance = probe?.[metric] ?? null;
    if (!probe || end || distance === null || !isByRule(inThisGame(probe), metric)) return null;
    const isOnLine = link.best !== null && link.ply > link.best;
    return help(say.byRuleDistance(distance), whole !== null && !isOnLine && say.lineTakes(whole));
  }

  panel() {
    const { game } = this;
    const rows = this.rows();
    if (!game.view.fen) return [];
    return [
      recordOf(game, (ply) => act(() => game.step(ply))),
      this.byRuleHelp(),
      html("div", { class: "bar" },
        html("h2", {}, game.view.end && !rows.length ? say.gameOver : say.legalMoves(rows.length)),
        metricChoices(game)),
      game.view.probe?.progress_assured === false && help(say.noProgress),
      html("ol", { id: "moves", class: "moves" }, ...rows.map((row) => this.row(row))),
    ];
  }
}
