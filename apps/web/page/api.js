// The server's routes. It knows the rules and the tables; the page only shows what it says.

/**
 * @typedef {"red" | "black"} Side
 * @typedef {"dtm" | "dtc"} Metric
 * @typedef {"win" | "draw" | "loss"} Result
 * @typedef {{result: Result, by_rule: boolean, dtm: number | null, dtc: number | null,
 *   dtc_by_rule: boolean}} Value
 * @typedef {Value & {outcome: Result,
 *   outcome_reason: "repetition" | "perpetual" | "move_limit" | null}} Judged
 * @typedef {Judged & {move: string, banned: boolean, repeats: boolean}} RankedMove
 * @typedef {Judged & {beyond_move_limit: boolean, progress_assured: boolean,
 *   moves: RankedMove[]}} Probe
 * @typedef {{move: string, wxf: string, chinese: string}} NamedMove
 * @typedef {{how: "checkmate" | "stalemate" | "unarmed" | "repetition" | "limit",
 *   winner: Side | null}} End
 * @typedef {{start: string, played: NamedMove[], fen: string, counted_fen: string,
 *   material: string, check: boolean, end: End | null, legal: (NamedMove & {end?: End})[],
 *   metrics: Metric[], move_limit: number, at_limit: boolean, probe: Probe | null,
 *   reply: string | null, best: string | null, line_plies: number | null,
 *   missing: string | null, error?: string}} View
 * @typedef {{fen: string, moves: string[], metric: Metric}} Asked  a game, from its first position
 * @typedef {{start: string | null, moves: NamedMove[] | null, illegal: string | null,
 *   side_assumed: boolean, flaw: string | null}} Reading
 * @typedef {{move: string, back: number | null}} Hint
 * @typedef {Value & {fen: string}} Valued
 * @typedef {{flaw: "misplaced" | "surplus" | "facing" | "other" | null, points: string[],
 *   reason: string}} DiagramCheck
 * @typedef {{max: number | null, histogram: Record<string, number>}} Distances
 * @typedef {Record<Result | "win_by_rule" | "loss_by_rule", number>
 *   & Record<Metric, Distances | null>} SideStats
 * @typedef {{red_to_move: SideStats, black_to_move: SideStats}} Stats
 * @typedef {{material: string, longest_win: {fen: string, plies: number} | null,
 *   error?: string}} Table
 * @typedef {{names: Record<string, string>, absent: string | null}} Names
 * @typedef {{file: string | null, tables: number, positions: number, seconds: number,
 *   memory: string, disk: string, command: string, obstacle: string | null}} Cost
 * @typedef {{material: string, folders: string[], cost: Cost | null, limit: number | null}} Missing
 * @typedef {{state: "none" | "running" | "done" | "cancelled" | "failed", material: string | null,
 *   share: number, seconds_left: number, reason: string | null, edition: number}} Progress
 */

/**
 * @import {BookFiles} from "./library.js"
 * @typedef {"1-0" | "1/2-1/2" | "0-1"} Verdict
 * @typedef {{number: number, file: string, line: number, title: string}} Heading
 * @typedef {Heading & {error: string}} FaultyRecord  `line` is 0 if the whole file is at fault
 * @typedef {Heading & {text: string}} Preface
 * @typedef {{node: number, before: Verdict, after: Verdict, right: NamedMove[], marked: boolean,
 *   outcome_reason: "repetition" | "perpetual" | null, rulings_differ?: true}} Mistake
 * @typedef {{node: number, main: boolean, given: Verdict | null, found: Verdict,
 *   repetition: boolean, contradicts: boolean, regained_at: number | null, comment?: string,
 *   other_ruling?: Verdict}} LineEnd
 * @typedef {{node: number, error: string, error_in_chinese: string}} LineError
 * @typedef {Heading & {status: "confirmed" | "contradicted" | "no_verdict" | "not_covered",
 *   given: Verdict | null, given_by: "result" | "column" | "title" | "comment" | null,
 *   comment?: string, found?: Verdict, start_found?: Verdict | null, table?: string,
 *   title_says?: Verdict, title_names?: string,
 *   mate?: {given: number, found: number | null, by_rule: boolean, contradicts: boolean},
 *   covered_from?: number, end_only?: {number: number}, rulings_differ?: true,
 *   variations?: number, variations_not_covered?: number, unlisted?: number,
 *   mistakes?: Mistake[], side_mistakes?: Mistake[], line_ends?: LineEnd[],
 *   line_errors?: LineError[], start: string, first_number: number, start_material: string,
 *   entry_material?: string, set_up: boolean, wrong_verdict: boolean, wrong_moves: number[],
 *   result_differs: boolean}} ReviewedRecord  as `review --json` has it, and more
 * @typedef {FaultyRecord | Preface | ReviewedRecord} ListedRecord
 * @typedef {{parent: number, named: NamedMove, found: Verdict | null, comment?: string}} BookNode
 * @typedef {ReviewedRecord & {nodes: BookNode[]}} WholeRecord
 * @typedef {{kind: "column" | "text" | "bytes" | "deleted", file: string, line: number | null,
 *   name: string, count: number}} Unused
 * @typedef {{digest: string, count: number, per_page: number, records: ListedRecord[],
 *   unused: Unused[], unused_count: number,
 *   unused_fields: Record<string, string>, passed_over: string[], passed_count: number}} Contents
 */

/** A request that was not served. The message is the server's reason: empty if it is not there. */
export class Refusal extends Error {}

/** A request that the user did not wait for. */
export class Abandoned extends Error {}

/** @type {Map<string, string>} the server's reasons and endings in Chinese, by their English */
export const chineseReasons = new Map();

const ANSWERS_KEPT = 100;

/** @type {Map<string, {answer: unknown, book?: BookFiles}>} by URL, the oldest first */
const answers = new Map();
let requests = new AbortController();

export const forgetAnswers = () => answers.clear();

export function abandonRequests() {
  requests.abort();
  requests = new AbortController();
}

/**
 * @param {string} url
 * @param {RequestInit} [options]
 */
async function send(url, options) {
  const { signal } = requests;
  const failure = (reason = "") => (signal.aborted ? new Abandoned() : new Refusal(reason));
  const headers = { "Xqtb-Reasons": "zh" };
  const response = await fetch(url, { ...options, headers, signal }).catch(() => {
    throw failure();
  });
  const body = await response.json().catch(() => {
    throw failure(response.ok ? "" : response.statusText);
  });
  for (const [english, chinese] of Object.entries(body.reasons_in_chinese ?? {})) {
    chineseReasons.set(english, chinese);
  }
  if (!response.ok) throw failure(body.error);
  return body;
}

/**
 * @param {string} route
 * @param {Record<string, string>} query
 * @param {BookFiles} [book] the one that the question is about
 */
async function get(route, query, book) {
  const url = `${route}?${new URLSearchParams(query)}`;
  const known = answers.get(url);
  const answer = (known?.book === book && known?.answer)
    || (await send(url, book && { method: "POST", body: book.bytes }));
  answers.delete(url);
  if (!answer.error) answers.set(url, { answer, book }); // a damaged table may yet be mended
  if (answers.size > ANSWERS_KEPT) answers.delete([...answers.keys()][0]);
  return answer;
}

/** @type {(route: string, query: Record<string, string>) => ReturnType<send>} */
const post = (route, query) => send(`${route}?${new URLSearchParams(query)}`, { method: "POST" });

/** @param {Asked} game */
const queryOf = ({ fen, moves, metric }) => ({ fen, moves: moves.join(" "), metric });

/**
 * Takes a position in any form that the command line does, and the moves as far as they are good.
 * @type {(game: Asked) => Promise<Reading>}
 */
export const getReading = (game) => get("page/read", queryOf(game));

/** @type {(game: Asked) => Promise<View>} */
export const getView = (game) => get("page/view", queryOf(game));

/**
 * The game's moves, and best play after them.
 * @type {(game: Asked) => Promise<{moves: NamedMove[], end: string}>}
 */
export const getLine = (game) => get("page/line", queryOf(game));

/** @type {(game: Asked, from: number) => Promise<Hint>} */
export const getHint = (game, from) => get("page/hint", { ...queryOf(game), from: String(from) });

/** @type {(material: string) => Promise<{material: string, studies: Valued[]}>} */
export const getStudies = (material) => get("page/studies", { material });

/** @type {(cells: string, turn: Side) => Promise<DiagramCheck>} */
export const checkDiagram = (cells, turn) =>
  get("page/diagram", { cells, turn: turn === "red" ? "w" : "b" });

/** @type {(fen: string, point: string) => Promise<{points: Record<string, Valued>}>} */
export const getMap = (fen, point) => get("api/map", { fen, point });

/** @type {() => Promise<{tables: Table[]}>} */
export const getTables = () => get("api/tables", {});

/** @type {(filter: string) => Promise<Names>} */
export const getNames = (filter) => get("page/names", { filter });

/** @type {(material: string) => Promise<Stats>} */
export const getStats = (material) => get("api/stats", { material });

/** @type {(material: string) => Promise<Missing>} */
export const getMissing = (material) => get("page/missing", { material });

/** @param {BookFiles} book */
const queryAbout = ({ name, index }) => ({ name, index: String(index) });

/** @type {(book: BookFiles, page: number) => Promise<Contents>} */
export const getBook = (book, page) =>
  get("page/book", { ...queryAbout(book), page: String(page) }, book);

/**
 * @type {(book: BookFiles, number: number) =>
 *   Promise<Omit<Contents, "records"> & {records: (FaultyRecord | Preface | WholeRecord)[]}>}
 */
export const getRecord = (book, number) =>
  get("page/record", { ...queryAbout(book), record: String(number) }, book);

/** @type {() => Promise<Progress>} */
export const getProgress = () => send("page/progress");

/** @type {(material: string) => Promise<Progress>} */
export const startBuild = (material) => post("page/build", { material });

/** @type {() => Promise<Progress>} */
export const cancelBuild = () => post("page/cancel", {});
