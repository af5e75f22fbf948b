// Everything that the page says, in English.

/** @import {LineError, NamedMove, Unused} from "./api.js" */

/** @type {(count: number, one: string, many: string) => string} */
const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;

/** @param {number} count */
const plies = (count) => counted(count, "ply", "plies");

/** @param {number} count */
const grouped = (count) => count.toLocaleString("en");

export const english = {
  code: "en",
  otherLanguage: "中文",
  tagline: "Xiangqi endgame tables",
  board: "Board",
  position: "A FEN with any moves, or a link",
  load: "Load",
  tabs: {
    explore: "Moves", map: "Map", practice: "Practice", editor: "Set up", book: "Book",
    tables: "Tables",
  },
  sides: { red: "Red", black: "Black" },
  pieces: /** @type {Record<string, string>} */ ({
    K: "Red king", R: "Red rook", N: "Red horse", C: "Red cannon", P: "Red soldier",
    A: "Red advisor", B: "Red elephant",
    k: "Black king", r: "Black rook", n: "Black horse", c: "Black cannon", p: "Black soldier",
    a: "Black advisor", b: "Black elephant",
  }),
  /** @param {NamedMove} move */
  move: (move) => move.wxf,
  plies,
  /** @param {string} material */
  ending: (material) => material,

  first: "First position",
  back: "Step back",
  forward: "Step forward",
  last: "Last position",
  bestLine: "Best line",
  pause: "Pause",
  lineEnds: /** @type {Record<string, string | undefined>} */ ({
    banned: "The line ends here: the loser may not go on checking or chasing.",
    draw: "The line ends here: neither side can make progress.",
  }),
  flip: "Flip the board",
  share: "Copy a link",
  copied: "The link is copied.",
  copyYourself: "The address bar holds a link to this position.",
  /** @param {string} reason the server's */
  reason: (reason) => reason,
  /** @param {string} reason */
  refused: (reason) => `That did not work: ${reason}`,
  unreachable: "The server does not answer. Is xqtb serve still running?",
  waiting: "Waiting for the server. Press anything else to stop waiting.",
  notRead: "That position cannot be read",
  /** @param {string} reason */
  textRefused: (reason) => `The text cannot be read: ${reason}.`,
  whatToType: "Mend it and press Load, or place the pieces in Set up. A FEN has ten ranks and the "
    + "side to move, as in",
  /** @param {string} reason */
  openedInSetUp: (reason) => `That position is not legal: ${reason}. Mend it in Set up.`,
  redAssumed: "No side to move was given, so Red was assumed.",
  dismiss: "Dismiss",
  noPosition: "No position",
  /** @type {(count: number, reason: string) => string} */
  movesCut: (count, reason) => `The game stops after ${plies(count)}: ${reason}.`,
  strayMark: "The link ends in a punctuation mark, which was left out.",

  results: { win: "Win", draw: "Draw", loss: "Loss" },
  byRule: "by rule",
  toMove: { red: "Red to move", black: "Black to move" },
  wins: { red: "Red wins", black: "Black wins" },
  winsByRule: { red: "Red wins by rule", black: "Black wins by rule" },
  inCheck: "in check",
  /** @param {number} count */
  mateIn: (count) => `mate in ${counted(Math.ceil(count / 2), "move", "moves")} (${plies(count)})`,
  /** @param {number} count */
  captureIn: (count) => `capture or mate in ${plies(count)}`,
  onlyDelays: "the loser can only delay by perpetual check or chase",
  mustCapture: "the loser can only capture, and loses all the same",
  upsets: {
    repetition: "the win cannot get past a third repetition",
    perpetual: "the loser has repeated a check or chase too often",
  },
  tableHas: {
    red: "the table has a win for Red", black: "the table has a win for Black",
    draw: "the table has a draw",
  },
  /** @param {number} moves */
  pastLimit: (moves) => `the ${moves}-move limit comes first`,
  ends: {
    checkmate: "Checkmate",
    stalemate: "Stalemate: a side with no move loses",
    unarmed: "Neither side has a piece that can attack",
    repetition: "The position has stood three times",
    limit: "The move limit has come with no capture",
  },
  offended: "the loser kept checking or chasing",
  noTable: "No table for this position",

  /** @type {(file: string, folders: string[]) => string} */
  fileMissing: (file, folders) => `${file} is not in ${folders.join(" or ")}.`,
  /** @type {(tables: number, time: string, memory: string, disk: string) => string} */
  cost: (tables, time, memory, disk) => `Building ${counted(tables, "table", "tables")} takes `
    + `about ${time}, ${memory} of memory and ${disk} of disk.`,
  /** @param {number} seconds */
  duration(seconds) {
    if (seconds < 90) return `${Math.ceil(seconds) || 1} s`;
    if (seconds < 5400) return `${Math.round(seconds / 60)} min`;
    const hours = Math.round(seconds / 3600);
    return hours < 48 ? `${hours} h` : `${grouped(Math.round(hours / 24))} days`;
  },
  /** @type {(material: string, time: string) => string} */
  build: (material, time) => `Build ${material} (about ${time})`,
  /** @param {string} material */
  building: (material) => `Building ${material}`,
  /** @param {string} time */
  timeLeft: (time) => `about ${time} left`,
  cancel: "Cancel",
  /** @param {string} reason */
  buildFailed: (reason) => `The last build failed: ${reason}`,
  /** @param {string} reason */
  obstacle: (reason) => `This machine cannot build it as things are: ${reason}`,
  /** @type {(positions: number, limit: number) => string} */
  overLimit: (positions, limit) => `The page builds tables of up to ${grouped(limit)} positions, `
    + `and this takes one of ${grouped(positions)}.`,
  run: "Run this, and the page will see the new tables:",
  orRun: "Or run this:",
  couldGenerate: "Started as xqtb serve --generate, the page builds tables itself.",
  /** @param {string} material */
  beyondReach: (material) => `No machine can build ${material}: it has far too many positions. `
    + "Tables are for endings with a few attackers.",

  metrics: { dtm: "To mate", dtc: "To capture" },
  /** @param {number} count */
  legalMoves: (count) => counted(count, "legal move", "legal moves"),
  noProgress: "No distances were generated, so the first move may make no progress.",
  noMovesYet: "No moves yet",
  gameOver: "The game is over",
  capture: "captures",
  thirdTime: "third repetition",
  moveUpsets: {
    repetition: "leads to a third repetition", perpetual: "ends in a banned repetition",
    move_limit: "meets the move limit",
  },
  banned: "perpetual",
  /** @param {number} count */
  byRuleDistance: (count) => `By rule, ${plies(count)} counts neither the loser's delaying checks `
    + "and chases nor the answers to them. ",
  /** @param {number} count */
  lineTakes: (count) => `With them, Best line takes ${plies(count)} to the end.`,

  choosePiece: "Choose a piece on the board, to see the result with it on each of its points.",
  /** @param {string} piece */
  mapOf: (piece) => `${piece} on each of its points`,
  mapHelp: "Numbers are plies; bare points are illegal. Press a point to put the piece there.",
  dashedKey: "Dashed: by rule, as the loser may not check or chase for ever",
  /** @param {number} count */
  points: (count) => counted(count, "point", "points"),

  youPlay: "You play",
  goals: { win: "Find the win", draw: "Hold the draw", loss: "Resist as long as you can" },
  yourMove: "Your move",
  theirMove: "The tables are to move",
  practiceHelp: "The tables play the other side, and say so when you let the result slip.",
  slipped: { win: "You let the win slip", draw: "You let the draw slip" },
  /** @type {(move: string, better: string) => string} */
  onlyDraws: (move, better) => `${move} only draws; ${better} wins.`,
  /** @type {(move: string, better: string) => string} */
  loses: (move, better) => `${move} loses; ${better} does not.`,
  /** @param {string} move */
  kept: (move) => `${move} keeps the result.`,
  /** @type {(move: string, count: number) => string} */
  slower: (move, count) => `${move} still wins, but takes ${plies(count)} longer.`,
  outcomes: { win: "You won", draw: "Draw", loss: "You lost" },
  takeBack: "Take back",
  playOn: "Play on",
  hint: "Hint",
  restart: "Restart",
  hintsMayWander: "No distances were generated: hints keep the result, but may make no progress.",
  winGone: "The win is gone",
  /** @param {number} count */
  goBack: (count) => "Every way on meets a third repetition or the move limit. "
    + `Go back ${counted(count, "move", "moves")} to win.`,
  goBackButton: "Go back",
  offerStudies: "Studies of this ending",
  /** @param {string} material */
  studiesOf: (material) => `Studies of ${material}`,
  studiesHelp: "From easy to hard. In each, one move alone wins.",
  seekingStudies: "Looking for studies…",
  solved: "Solved",
  noStudies: "No win of this ending was found to hang on one quiet move.",

  settingUp: "Set up a position",
  editorHelp: "Choose a piece here, then its point. Pieces on the board can be moved, or dragged "
    + "off it.",
  firstMover: { red: "Red first", black: "Black first" },
  kingStays: "A king can be moved, but not removed.",
  erase: "Remove",
  clear: "Kings only",
  done: "Look it up",
  undo: "Undo",
  illegal: "Not a legal position",
  /** @type {Record<"misplaced" | "surplus" | "facing", (piece: string) => string>} */
  flaws: {
    misplaced: (piece) => `The marked ${piece} can never stand there.`,
    surplus: (piece) => `There is a ${piece} too many.`,
    facing: () => "The kings face each other.",
  },
  diagramKept: "The diagram is not legal, so this is the earlier game. Set up still has it.",

  openFiles: "Open files",
  openFolder: "Folder",
  bookHelp: "Choose files or a folder, or drop them here: PGN, XQF, DhtmlXQ, CBR, CBF, CBL, EPD, "
    + "JSON or a list of diagrams. Every record and variation gets the tables' verdict.",
  /** @param {string} name */
  bookGone: (name) => `This browser does not have ${name}. Open it to see its records.`,
  /** @param {number} mebibytes */
  bookTooLarge: (mebibytes) => `A book's files may take at most ${mebibytes} MiB in all.`,
  /** @param {string} name */
  fileUnreadable: (name) => `The browser cannot read ${name}.`,
  noFiles: "That folder has no files.",
  /** @type {(names: string[], count: number) => string} */
  passedOver: (names, count) => `Passed over ${counted(count, "file", "files")} with no position `
    + `or game: ${names.join(", ")}${count > names.length ? ", …" : "."}`,
  /** @param {string} name */
  fromFile: (name) => `From ${name}.`,
  /** @param {number} count */
  allRecords: (count) => `All ${count}`,
  /** @type {(found: number, checked: number, count: number) => string} */
  sifted: (found, checked, count) => (checked < count
    ? `Checked ${checked} of ${count} records so far…` : `Contradicted: ${found} of ${count}.`),
  previous: "Previous",
  next: "Next",
  /** @type {(number: number, count: number) => string} */
  recordOf: (number, count) => `List (${number}/${count})`,
  noSuchRecord: "The book has no record of that number.",
  statuses: {
    confirmed: "Confirmed", contradicted: "Contradicted", no_verdict: "No claim",
    not_covered: "No table",
  },
  unreadable: "Error",
  recordNotRead: "This record cannot be shown",
  preface: "Preface",
  endOnly: "End only",
  disputed: "Rulings differ",
  /** @type {(line: number, reason: string) => string} */
  faultAt: (line, reason) => `At line or record ${line}: ${reason}`,
  verdicts: { "1-0": "a win for Red", "1/2-1/2": "a draw", "0-1": "a win for Black" },
  /** @param {string} verdict */
  bookSays: (verdict) => `Book: ${verdict}`,
  /** @param {string} verdict */
  tablesSay: (verdict) => `Tables: ${verdict}`,
  /** @param {string} material */
  needsTable: (material) => `Needs ${material}`,
  /** @param {number} moves */
  inMoves: (moves) => ` in ${counted(moves, "move", "moves")}`,
  /** @param {number} number */
  checkedFrom: (number) => `Only its end was checked, from move ${number}`,
  /** @param {number} count */
  movesChange: (count) => `${counted(count, "move changes", "moves change")} the result`,
  lineMisses: "A line misses its result",
  lineHasError: "A side line has an error",
  titleDiffers: "Its title disagrees",
  wrongVerdict: "The book's verdict is not that of its first position.",
  /** @param {number} moves */
  mateTakesLonger: (moves) => `The mate takes more than ${counted(moves, "move", "moves")}.`,
  mateNeedsDistances: "The win holds, but the length of the mate needs the DTM files.",
  mateByRule: "The win is by rule, so the length of the mate was not checked.",
  /** @param {number} moves */
  fasterMate: (moves) => `There is a faster mate, in ${counted(moves, "move", "moves")}.`,
  /** @type {Record<"result" | "column" | "title" | "comment", (comment: string) => string>} */
  sources: {
    result: () => "The verdict is what its result says.",
    column: () => "The verdict is what its column says.",
    title: () => "The verdict is what its title says.",
    comment: (comment) => `The verdict is what its first comment says: "${comment}"`,
  },
  /** @type {(title: string, result: string) => string} */
  titleSays: (title, result) =>
    `Its title says ${title}, but its result, which was used, says ${result}.`,
  /** @type {(named: string, found: string) => string} */
  titleNames: (named, found) => `Its title names ${named}, but the diagram is ${found}.`,
  /** @type {(recorded: string, last: string) => string} */
  resultDiffers: (recorded, last) =>
    `It is recorded as ${recorded}, but its last position is ${last}.`,
  /** @type {(count: number, all: number) => string} */
  linesOutside: (count, all) => `Side lines that end outside the tables: ${count} of ${all}.`,
  /** @param {number} count */
  unlisted: (count) => `Further findings in side lines, too many to list: ${count}.`,
  /** @type {(material: string, verdict: string) => string} */
  startsInTables: (material, verdict) => `It starts in the tables: ${material}, ${verdict}.`,
  /** @type {(material: string, verdict: string) => string} */
  entersTables: (material, verdict) => `Here it enters the tables: ${material}, ${verdict}.`,
  mainLine: "Main line",
  sideLine: "Side line",
  excuses: {
    marked: " The book marks it as a mistake.",
    sideLine: " In a side line, that contradicts nothing.",
    disputed: " But that rests on a rule on which arbiters differ.",
  },
  /** @type {(before: string, after: string) => string} */
  turns: (before, after) => `This turns ${before} into ${after}. `,
  /** @param {string} upset */
  despiteTable: (upset) => `The table does not say so, but ${upset}. `,
  /** @type {(moves: string[], others: number) => string} */
  rightWas: (moves, others) =>
    `Right was ${moves.join(" or ")}${others > 0 ? `, among ${moves.length + others}` : ""}.`,
  /** @type {(verdict: string, comment?: string) => string} */
  lineGiven: (verdict, comment) =>
    `The line is given as ${verdict}${comment ? `, by the comment "${comment}"` : ""}. `,
  /** @type {(ours: string, theirs: string) => string} */
  rulingsDiffer: (ours, theirs) =>
    `It repeats, and rulings differ: it is ${ours} here, and ${theirs} for other arbiters.`,
  /** @param {LineError} error */
  lineBreaks: ({ error }) => `A side line from here was not checked past its error: ${error}.`,
  /** @param {string} verdict */
  lineReaches: (verdict) => `It ends in ${verdict}.`,
  /** @param {string} verdict */
  lineRepeats: (verdict) => `It ends in a repetition, which is ${verdict}.`,
  /** @param {string} verdict */
  lineRegains: (verdict) => `It ends in ${verdict} only through the other side's mistake.`,
  leftRecord: "The board has left the record.",
  /** @param {number} count */
  more: (count) => `And ${count} more, which xqtb review lists.`,
  /** @type {Record<Unused["kind"], (part: Unused) => string>} */
  unused: {
    column: ({ name }) => `The column "${name}" is not used.`,
    text: ({ line, count, name }) =>
      `Not used: ${counted(count, "line", "lines")} of text from line ${line}: ${name}`,
    bytes: ({ count }) => `Not used: ${counted(count, "byte", "bytes")} after the last move.`,
    deleted: ({ count }) => `Not used: ${counted(count, "deleted record", "deleted records")}.`,
  },
  /** @param {Record<string, string>} fields their names, each with its Chinese */
  unusedFields: (fields) => `These fields are not used: ${Object.keys(fields).join(", ")}.`,

  filter: "Filter, as in KRvKN or 马兵",
  noTables: "There are no tables yet. Name an ending above, such as KRvKAABB, to get it.",
  noMatch: "No table has those pieces. Name both sides, as in KNPvKAABB, to get one.",
  longestWin: "Longest win",
  /** @param {number} count */
  positions: (count) => `${grouped(count)} positions`,
  histogram: "Positions by distance, in plies",
  positionsAxis: "Positions",
  distanceAxis: { dtm: "Plies to mate", dtc: "Plies to a capture or mate" },
};
