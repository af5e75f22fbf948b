// Draws a scene on the board, and reports the points that are pressed.

import { byId, fill, html, svg } from "./dom.js";
import { watchDrags } from "./drag.js";
import { FILES, POINTS, RANKS_DOWN, origin, sideOf, target } from "./fen.js";
import { say } from "./words.js";

/**
 * @import {Pieces} from "./fen.js"
 * @typedef {{tone: string, text: string, title: string}} Mark  `tone` is its CSS classes
 * @typedef {object} Scene
 * @property {Pieces} pieces
 * @property {Map<string, Mark[]>} [marks]
 * @property {"dots" | "discs" | "tiles"} [markStyle]
 * @property {string | null} [selected]
 * @property {string | null} [lastMove]
 * @property {string | null} [arrow]
 * @property {string | null} [checked] the letter of a king in check
 * @property {string} [text] shown in place of the board
 * @property {string[]} [faulty] the points of pieces that make the position illegal
 */

const GLYPHS = new Map([..."KRNCPABkrncpab"].map((letter, i) => [letter, "帥俥傌炮兵仕相將車馬砲卒士象"[i]]));
const CELL = 100; // in the units of the drawing, whose top left point is 0,0
const VIEW_BOX = "-85 -85 970 1070";
const SLIDE_MS = 180;

/** @type {Record<string, number[] | undefined>} how far each key goes to the right, and down */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const board = byId("board");
const lines = svg("svg", { class: "lines", viewBox: VIEW_BOX, "aria-hidden": true });
const lettering = svg("g", {});
const arrows = svg("svg", { class: "arrows", viewBox: VIEW_BOX, "aria-hidden": true });
const grid = html("div", { class: "points" });
const sheet = html("p", { id: "sheet" });
const cells = new Map(POINTS.map((point) => [point,
  html("button", { id: `point-${point}`, tabindex: point === "e0" ? 0 : -1 })]));

/** @type {Scene} */
let shown = { pieces: new Map() };
let flipped = false;
let draggable = false;
let dropped = ""; // the move that was just made by dragging, and so need not slide

/** @param {string} piece */
export function pieceElement(piece) {
  return html("span", { class: `piece ${sideOf(piece)}`, lang: "zh" }, GLYPHS.get(piece) ?? "");
}

/** @param {string} point */
function placeOf(point) {
  const index = flipped ? POINTS.length - 1 - POINTS.indexOf(point) : POINTS.indexOf(point);
  return { x: (index % FILES.length) * CELL, y: Math.floor(index / FILES.length) * CELL };
}

/** Chinese notation counts files from each player's right; English readers get coordinates. */
function edgeLabels() {
  /** @type {(x: number, y: number, text: string) => Element} */
  const label = (x, y, text) => svg("text", { x, y }, text);
  /** @type {(rank: string, names: string[]) => Element[]} */
  const along = (rank, names) => FILES.map((file, i) => {
    const { x, y } = placeOf(file + rank);
    return label(x, y === 0 ? -66 : y + 66, names[i]);
  });
  if (say.code !== "en") return [...along("0", [..."九八七六五四三二一"]), ...along("9", [..."123456789"])];
  const ranks = RANKS_DOWN.map((rank) => label(-66, placeOf(`a${rank}`).y, rank));
  return [...along(flipped ? "9" : "0", FILES), ...ranks];
}

function drawLettering() {
  fill(lettering, [
    svg("text", { class: "river", x: 200, y: 450, lang: "zh" }, "楚 河"),
    svg("text", { class: "river", x: 600, y: 450, lang: "zh" }, "漢 界"),
    ...edgeLabels(),
  ]);
}

/** @param {string | null} [move] the move to point out; without one, the scene's own */
export function drawArrow(move = shown.arrow) {
  if (!move) return fill(arrows, []);
  const from = placeOf(origin(move));
  const to = placeOf(target(move));
  const tip = Math.hypot(to.x - from.x, to.y - from.y) - 14;
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  fill(arrows, [svg("path", {
    d: `M40 -7H${tip - 30}v-13L${tip} 0l-30 20v-13H40z`,
    transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
  })]);
}

/** @param {string} move */
function slide(move) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const from = placeOf(origin(move));
  const to = placeOf(target(move));
  const scale = grid.clientWidth / (FILES.length * CELL);
  const start = `${(from.x - to.x) * scale}px ${(from.y - to.y) * scale}px`;
  cells.get(target(move))?.querySelector(".piece")
    ?.animate({ translate: [start, "0 0"] }, { duration: SLIDE_MS, easing: "ease-out" });
}

/**
 * @param {HTMLElement} cell
 * @param {string} point
 * @param {Scene} scene
 */
function drawPoint(cell, point, scene) {
  const piece = scene.pieces.get(point);
  const marks = scene.marks?.get(point) ?? [];
  const moved = scene.lastMove ? [origin(scene.lastMove), target(scene.lastMove)] : [];
  cell.classList.toggle("selected", point === scene.selected);
  cell.classList.toggle("moved", moved.includes(point));
  cell.classList.toggle("checked", piece !== undefined && piece === scene.checked);
  cell.classList.toggle("faulty", scene.faulty?.includes(point) ?? false);
  cell.classList.toggle("draggable", piece !== undefined && draggable);
  cell.title = [point, piece && say.pieces[piece], ...marks.map((mark) => mark.title)]
    .filter(Boolean).join("\n");
  cell.ariaLabel = cell.title;
  fill(cell, [
    piece !== undefined && pieceElement(piece),
    marks.length > 0 && html("span", { class: "marks" },
      ...marks.map((mark) => html("span", { class: `mark ${mark.tone}` }, mark.text))),
  ]);
}

/**
 * @param {Scene} scene
 * @param {boolean} blackBelow
 * @param {boolean} piecesMove
 */
export function drawBoard(scene, blackBelow, piecesMove) {
  const move = scene.lastMove;
  const justPlayed = move && move !== shown.lastMove && shown.pieces.has(origin(move));
  if (blackBelow !== flipped) grid.append(...[...grid.children].reverse());
  flipped = blackBelow;
  draggable = piecesMove;
  shown = scene;
  board.ariaLabel = say.board;
  grid.dataset.marks = scene.markStyle;
  if (sheet.textContent !== (scene.text ?? "")) fill(sheet, [scene.text ?? null]);
  drawLettering();
  drawArrow();
  for (const [point, cell] of cells) drawPoint(cell, point, scene);
  if (justPlayed && move !== dropped) slide(move);
}

/** @param {Element | null} element */
const pointOf = (element) => POINTS.find((point) => cells.get(point) === element);

/** The board is one stop for Tab. For one who has come that way, the arrows go over its points. */
function watchKeys() {
  let byKeyboard = false;
  grid.addEventListener("pointerdown", () => (byKeyboard = false));
  grid.addEventListener("focusin", ({ target: focused }) => {
    for (const cell of cells.values()) cell.tabIndex = cell === focused ? 0 : -1;
    byKeyboard = grid.querySelector(":focus-visible") !== null;
  });
  grid.addEventListener("keydown", (event) => {
    const [step, point] = [STEPS[event.key], pointOf(document.activeElement)];
    if (!step || !point || !byKeyboard || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const { x, y } = placeOf(point);
    for (const [other, cell] of cells) {
      const place = placeOf(other);
      if (place.x === x + step[0] * CELL && place.y === y + step[1] * CELL) cell.focus();
    }
  });
}

/**
 * Builds the board.
 * @param {(point: string, dragged: boolean) => void} press `dragged` marks where a drag began
 * @param {(from: string, to: string | null) => void} drop `from` is a point, or the `data-piece` of
 *   a button elsewhere; `to` is null off the board
 */
export function mountBoard(press, drop) {
  for (const [point, cell] of cells) {
    cell.addEventListener("click", () => {
      dropped = "";
      press(point, false);
    });
  }
  watchDrags((source) => {
    const from = pointOf(source);
    if (from) press(from, true);
  }, (source, beneath) => {
    const from = pointOf(source) ?? source.dataset.piece ?? "";
    const to = pointOf(beneath) ?? null;
    dropped = from + to;
    if (to || !board.contains(beneath)) drop(from, to); // the rim is neither a point nor off
  });
  watchKeys();
  fill(grid, [...cells.values()]);
  fill(lines, [svg("use", { href: "grid.svg#grid" }), lettering]);
  fill(board, [lines, grid, arrows, sheet]);
}
