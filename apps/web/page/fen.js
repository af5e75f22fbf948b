// Between the server's own FENs and what stands where. Whether a position is legal is not asked.

/**
 * @import {Side} from "./api.js"
 * @typedef {Map<string, string>} Pieces  from a point, "e0", to a FEN letter
 */

export const FILES = [..."abcdefghi"];
export const RANKS_DOWN = [..."9876543210"];

export const KINGS_ONLY = "4k4/9/9/9/9/9/9/9/9/3K5 w";

/** Every point, in a FEN's order. */
export const POINTS = RANKS_DOWN.flatMap((rank) => FILES.map((file) => file + rank));

/**
 * @param {string} fen
 * @returns {Pieces}
 */
export function piecesOf(fen) {
  const cells = fen.split(" ")[0].replaceAll("/", "").replace(/\d/g, (run) => ".".repeat(+run));
  return new Map([...cells].flatMap((cell, i) => (cell === "." ? [] : [[POINTS[i], cell]])));
}

/**
 * @param {Pieces} pieces
 * @param {Side} turn
 */
export function fenOf(pieces, turn) {
  const rows = RANKS_DOWN.map((rank) => FILES.map((file) => pieces.get(file + rank) ?? "."));
  const cells = rows.map((row) => row.join("")).join("/");
  return `${cells.replace(/\.+/g, (run) => String(run.length))} ${turn === "red" ? "w" : "b"}`;
}

/**
 * A diagram that the server has read, with its other letters for horse and elephant replaced.
 * @param {string} fen
 */
export function plainDiagram(fen) {
  const usual = fen.replace(/[HEhe]/g, (letter) => "NBnb"["HEhe".indexOf(letter)]);
  return fenOf(piecesOf(usual), turnOf(fen));
}

/** @param {string} text whether it has the form of fenOf's answers */
export function isDiagram(text) {
  return /^[KRNCPABkrncpab1-9/]+ [wb]$/.test(text) && fenOf(piecesOf(text), turnOf(text)) === text;
}

/** @type {(fen: string) => Side} */
export const turnOf = (fen) => (fen.split(" ")[1] === "b" ? "black" : "red");

/**
 * What is written before a move of a game: "12." for Red's and "12…" for Black's.
 * @type {(start: string, ply: number, first?: number) => string}
 */
export function moveNumber(start, ply, first = Number(start.split(" ")[5] ?? 1)) {
  const place = ply + (turnOf(start) === "black" ? 1 : 0);
  return `${first + Math.floor(place / 2)}${place % 2 === 0 ? "." : "…"}`;
}

/** @type {(piece: string) => Side} */
export const sideOf = (piece) => (piece === piece.toUpperCase() ? "red" : "black");

/** @type {(side: Side) => Side} */
export const opponent = (side) => (side === "red" ? "black" : "red");

/** @param {string} move */
export const origin = (move) => move.slice(0, 2);

/** @param {string} move */
export const target = (move) => move.slice(2);
