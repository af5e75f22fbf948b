// Words for what a record claims, and for what the tables make of it.

import { html } from "./dom.js";
import { say } from "./words.js";

/** @import {LineEnd, ListedRecord, Mistake, ReviewedRecord} from "./api.js" */

const RIGHT_MOVES_SHOWN = 4;
const STATUS_TONES = { confirmed: "win", contradicted: "loss", no_verdict: "draw",
  not_covered: "draw" };

/**
 * "Confirmed" is kept for a record that was checked from its start, by rules that are agreed.
 * @param {ListedRecord} record
 */
export function statusBadge(record) {
  /** @type {(tone: string, words: string) => Element} */
  const badge = (tone, words) => html("span", { class: `badge ${tone}` }, words);
  if ("error" in record) return badge("loss", say.unreadable);
  if ("text" in record) return badge("draw", say.preface);
  if (record.status === "confirmed" && record.end_only) return badge("draw", say.endOnly);
  if (record.status === "confirmed" && record.rulings_differ) return badge("draw", say.disputed);
  return badge(STATUS_TONES[record.status], say.statuses[record.status]);
}

/** @param {ListedRecord} record */
export const titleOf = ({ title, file }) => title || file;

/**
 * What the book and the tables say of a record, and in short why they disagree.
 * @param {ListedRecord} record
 */
export function claimWords(record) {
  if ("error" in record) {
    return record.line ? say.faultAt(record.line, record.error) : say.reason(record.error);
  }
  if ("text" in record) return "";
  const { given, mate, table, wrong_moves: wrongMoves } = record;
  const found = "start_found" in record ? record.start_found : record.found;
  /** @type {(verdict: keyof say["verdicts"], moves?: number | null) => string} */
  const result = (verdict, moves) => say.verdicts[verdict] + (moves ? say.inMoves(moves) : "");
  return [
    given && say.bookSays(result(given, mate?.given)),
    found && say.tablesSay(result(found, mate?.by_rule ? null : mate?.found)),
    record.end_only && say.checkedFrom(record.end_only.number),
    wrongMoves.length > 0 && say.movesChange(wrongMoves.length),
    record.line_ends?.some((end) => end.contradicts) && say.lineMisses,
    record.line_errors && say.lineHasError,
    (record.title_says || record.title_names) && say.titleDiffers,
    table && say.needsTable(table),
  ].filter(Boolean).join(" · ");
}

/** @param {ReviewedRecord} record */
function mateWords({ mate, wrong_verdict: isWrong, start_found: found, status }) {
  if (!mate || isWrong || found === null || status === "not_covered") return null;
  if (mate.contradicts) return say.mateTakesLonger(mate.given);
  if (mate.found === null) return say.mateNeedsDistances;
  if (mate.by_rule) return say.mateByRule;
  return mate.found < mate.given ? say.fasterMate(mate.found) : null;
}

/**
 * The sentences that `review` has on a record as a whole, but for where the tables begin.
 * @param {ReviewedRecord} record
 */
export function remarksOn(record) {
  const { given, given_by: source, found, title_says: titleSays, title_names: titleNames } = record;
  const unchecked = record.status !== "not_covered" && record.variations_not_covered;
  return [
    record.wrong_verdict && say.wrongVerdict,
    mateWords(record),
    source && record.set_up && say.sources[source](record.comment ?? ""),
    given && titleSays && say.titleSays(say.verdicts[titleSays], say.verdicts[given]),
    titleNames && say.titleNames(titleNames, record.start_material),
    given && found && record.result_differs
      && say.resultDiffers(say.verdicts[given], say.verdicts[found]),
    unchecked && say.linesOutside(unchecked, record.variations ?? 0),
    record.unlisted && say.unlisted(record.unlisted),
  ].flatMap((sentence) => sentence || []);
}

/** @type {(mistake: Mistake, contradicts: boolean) => string} */
export function mistakeWords({ before, after, right, ...mistake }, contradicts) {
  const better = right.slice(0, RIGHT_MOVES_SHOWN).map(say.move);
  const excuse = mistake.rulings_differ ? "disputed" : mistake.marked ? "marked" : "sideLine";
  return say.turns(say.verdicts[before], say.verdicts[after])
    + (mistake.outcome_reason ? say.despiteTable(say.upsets[mistake.outcome_reason]) : "")
    + (better.length > 0 ? say.rightWas(better, right.length - better.length) : "")
    + (contradicts ? "" : say.excuses[excuse]);
}

/** @param {LineEnd} end */
export function lineEndWords({ given, found, repetition, regained_at: regained, ...end }) {
  const ending =
    regained !== null ? say.lineRegains : repetition ? say.lineRepeats : say.lineReaches;
  return (given ? say.lineGiven(say.verdicts[given], end.comment) : "") + (end.other_ruling
    ? say.rulingsDiffer(say.verdicts[found], say.verdicts[end.other_ruling])
    : ending(say.verdicts[found]));
}
