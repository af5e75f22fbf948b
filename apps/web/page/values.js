// How a value looks and reads.

import { opponent } from "./fen.js";
import { say } from "./words.js";

/**
 * @import {End, Judged, Metric, Result, Side, Value, View} from "./api.js"
 * @import {Mark} from "./board.js"
 * @import {Game} from "./game.js"
 * @typedef {{tone: string, title: string, details: string[]}} Headline
 */

/** @type {(value: Value, metric: Metric) => boolean} */
export const isByRule = (value, metric) =>
  (metric === "dtc" && value.dtc !== null ? value.dtc_by_rule : value.by_rule);

/** @type {(value: Value, metric: Metric) => string} */
export const toneOf = (value, metric) => value.result + (isByRule(value, metric) ? " by-rule" : "");

/** @type {(value: Value, metric: Metric) => string} */
export const resultWords = (value, metric) =>
  say.results[value.result] + (isByRule(value, metric) ? ` (${say.byRule})` : "");

/** @type {(value: Value, metric: Metric) => string} */
export function distanceWords(value, metric) {
  const distance = value[metric];
  if (distance === null) return "";
  return distance === 0 && metric === "dtc" ? say.capture : say.plies(distance);
}

/**
 * The sign repeats what the colour says, for those who cannot tell the colours apart.
 * @param {Value} value
 * @param {Metric} metric
 * @param {string} subject
 * @returns {Mark}
 */
export function markOf(value, metric, subject) {
  return {
    tone: toneOf(value, metric),
    text: { win: "+", draw: "=", loss: "−" }[value.result] + (value[metric] ?? ""),
    title: `${subject}: ${resultWords(value, metric)} ${distanceWords(value, metric)}`.trim(),
  };
}

/**
 * The same value, as the other side sees it.
 * @param {Value} value
 * @returns {Value}
 */
export function reversed(value) {
  const results = /** @type {const} */ ({ win: "loss", draw: "draw", loss: "win" });
  return { ...value, result: results[value.result] };
}

/** @type {(result: Result) => Value} */
export const bareValue = (result) =>
  ({ result, by_rule: false, dtm: null, dtc: null, dtc_by_rule: false });

/**
 * What this game comes to. Where that is not the table's result, its distances mean nothing.
 * @type {(judged: Judged) => Value}
 */
export const inThisGame = (judged) => (judged.outcome_reason ? bareValue(judged.outcome) : judged);

/**
 * Why the outcome is not the table's result, if it is not.
 * @type {(view: View, turn: Side) => string[]}
 */
export function upsetWords({ probe, move_limit: limit }, turn) {
  if (!probe?.outcome_reason) return [];
  const cause = probe.outcome_reason === "move_limit"
    ? say.pastLimit(limit) : say.upsets[probe.outcome_reason];
  const winner = probe.result === "win" ? turn : opponent(turn);
  return [cause, say.tableHas[probe.result === "draw" ? "draw" : winner]];
}

/**
 * How a game that has ended came out for one side.
 * @type {(end: End, side: Side) => Result}
 */
export const outcomeFor = ({ winner }, side) =>
  (winner === null ? "draw" : winner === side ? "win" : "loss");

/** @param {End} end */
export function endWords(end) {
  return [say.ends[end.how], ...(end.how === "repetition" && end.winner ? [say.offended] : [])];
}

/**
 * @param {Game} game
 * @returns {Headline}
 */
export function verdictOf({ view, turn, metric }) {
  const { end, probe } = view;
  if (end) {
    const title = end.winner ? say.wins[end.winner] : say.outcomes.draw;
    return { tone: end.winner ?? "draw", title, details: endWords(end) };
  }
  if (!view.fen) return { tone: "", title: say.noPosition, details: [] };
  if (view.error) return { tone: "loss", title: say.noTable, details: [say.reason(view.error)] };
  if (!probe) return { tone: "", title: say.noTable, details: [say.ending(view.material)] };

  const details = [say.toMove[turn], ...(view.check ? [say.inCheck] : [])];
  details.push(...upsetWords(view, turn));
  if (probe.outcome === "draw") return { tone: "draw", title: say.outcomes.draw, details };
  const winner = probe.outcome === "win" ? turn : opponent(turn);
  if (probe.outcome_reason) return { tone: winner, title: say.wins[winner], details };

  const distance = probe[metric];
  const inPlies = metric === "dtm" ? say.mateIn : say.captureIn;
  if (isByRule(probe, metric)) details.push(say.onlyDelays);
  else if (distance === 0) details.push(say.mustCapture);
  else if (distance !== null) details.push(inPlies(distance));
  return { tone: winner, title: (probe.by_rule ? say.winsByRule : say.wins)[winner], details };
}
