// The Set up tab: any piece on any point. The server says whether the position is legal.

import { act, acting, notify } from "./actions.js";
import { checkDiagram } from "./api.js";
import { pieceElement } from "./board.js";
import { choices, help, html } from "./dom.js";
import { FILES, KINGS_ONLY, POINTS, RANKS_DOWN, fenOf, piecesOf, turnOf } from "./fen.js";
import { toolButton } from "./toolbar.js";
import { say } from "./words.js";

/**
 * @import {DiagramCheck, Side} from "./api.js"
 * @import {Pieces} from "./fen.js"
 * @import {Game} from "./game.js"
 * @import {Tab} from "./link.js"
 * @import {Mode} from "./main.js"
 */

const ERASER = "erase";
const POINTS_UP = [...RANKS_DOWN].reverse().flatMap((rank) => FILES.map((file) => file + rank));

/** @param {string | undefined} piece */
const isKing = (piece) => piece === "K" || piece === "k";

/**
 * A king can be moved, but never taken off or covered, unless a pasted diagram has two.
 * @type {(pieces: Pieces, point: string) => boolean}
 */
function isOnlyKing(pieces, point) {
  const piece = pieces.get(point);
  return isKing(piece) && [...pieces.values()].filter((other) => other === piece).length === 1;
}

/** @implements {Mode} */
export class Editor {
  /** @type {string | null} a piece to put down, or ERASER */
  #tool = null;
  /** A tool that has been used goes on filling empty points, but gives way to a piece. */
  #used = false;
  /** @type {DiagramCheck | null} */
  #check = null;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  fen() {
    return this.game.link.setup || this.game.view.fen || KINGS_ONLY;
  }

  async refresh() {
    const pieces = piecesOf(this.fen());
    const cells = POINTS_UP.map((point) => pieces.get(point) ?? ".").join("");
    this.#check = null;
    this.#check = await checkDiagram(cells, turnOf(this.fen()));
  }

  lacks() {
    const { view } = this.game;
    return this.fen() === view.fen ? view.missing : null;
  }

  /**
   * A diagram is not thrown away: it becomes the game, or if it is illegal, waits in the link.
   * @param {Tab} tab
   */
  async leave(tab) {
    const { game } = this;
    this.#take(null);
    if (this.fen() === game.view.fen) return game.go({ tab, setup: "" });
    if (this.#check?.flaw === null) return game.go({ ...game.linkTo(this.fen()), tab });
    await game.go({ tab });
    return notify(say.diagramKept);
  }

  /** @param {string | null} tool */
  #take(tool) {
    this.#tool = tool === this.#tool ? null : tool;
    this.#used = false;
    this.game.selected = null;
  }

  /**
   * @param {Pieces} pieces
   * @param {Side} turn
   */
  async #edit(pieces, turn = turnOf(this.fen())) {
    const setup = fenOf(pieces, turn);
    if (setup !== this.fen()) await this.game.go({ setup }, "edit");
  }

  #undo() {
    const setup = this.game.earlierDiagrams.at(-1);
    this.game.selected = null;
    return setup !== undefined && this.game.go({ setup }, "undo");
  }

  /** @param {string} point */
  #remove(point) {
    const pieces = piecesOf(this.fen());
    if (isOnlyKing(pieces, point)) return notify(say.kingStays);
    pieces.delete(point);
    return this.#edit(pieces);
  }

  /** @type {(piece: string, from: string | null, to: string) => unknown} */
  #put(piece, from, to) {
    const pieces = piecesOf(this.fen());
    if (isOnlyKing(pieces, to)) return pieces.get(to) !== piece && notify(say.kingStays);
    for (const [other, there] of pieces) {
      if (from ? other === from : there === piece && isKing(piece)) pieces.delete(other);
    }
    return this.#edit(pieces.set(to, piece));
  }

  /** @type {(point: string, dragged: boolean) => unknown} */
  press(point, dragged) {
    const { game } = this;
    const pieces = piecesOf(this.fen());
    const [standing, from] = [pieces.get(point), game.selected];
    game.selected = null;
    if (dragged || from === point) return undefined;
    if (this.#tool === ERASER) return this.#remove(point);
    if (standing === this.#tool && !this.#used) return this.#take(null);
    if (isKing(standing) || (standing && this.#used)) this.#tool = null;

    const piece = (from && pieces.get(from)) ?? this.#tool;
    if (!piece || isKing(standing)) {
      game.selected = standing ? point : null;
      return undefined;
    }
    this.#used = true;
    return this.#put(piece, from, point);
  }

  /**
   * A piece comes from a point or from the palette. A drag leaves Remove in hand, but no piece.
   * @type {(from: string, to: string | null) => unknown}
   */
  drop(from, to) {
    const moved = piecesOf(this.fen()).get(from);
    if (to === from || (!to && !POINTS.includes(from))) return undefined;
    this.game.selected = null;
    if (this.#tool !== ERASER) this.#tool = null;
    if (!to) return this.#remove(from);
    if (!POINTS.includes(from)) return this.#put(from, null, to);
    return moved && this.#put(moved, from, to);
  }

  scene() {
    const { selected } = this.game;
    return { pieces: piecesOf(this.fen()), selected, faulty: this.#check?.points };
  }

  headline() {
    const check = this.#check;
    if (!check?.flaw) {
      return { tone: "", title: say.settingUp, details: [say.toMove[turnOf(this.fen())]] };
    }
    const piece = say.pieces[piecesOf(this.fen()).get(check.points[0]) ?? ""];
    const reason = check.flaw === "other" ? say.reason(check.reason) : say.flaws[check.flaw](piece);
    return { tone: "loss", title: say.illegal, details: [reason] };
  }

  tools() {
    const done = toolButton("done", say.done, !this.#check?.flaw, () => this.leave("explore"));
    done.classList.add("primary");
    const canUndo = this.game.earlierDiagrams.length > 0;
    return [toolButton("undo", say.undo, canUndo, () => this.#undo()), done];
  }

  panel() {
    /** @type {(name: string, title: string, face: Node | string) => Element} */
    const tool = (name, title, face) => html("button", {
      id: `tool-${name}`,
      class: name !== ERASER && "draggable",
      "data-piece": name,
      title,
      "aria-label": title,
      "aria-pressed": String(name === this.#tool),
      click: acting(() => this.#take(name)),
    }, face);
    const clear = acting(() => this.#edit(piecesOf(KINGS_ONLY)));
    return [
      html("div", { class: "palette" }, ...[..."KRNCPABkrncpab"].map((piece) =>
        tool(piece, say.pieces[piece], pieceElement(piece)))),
      html("div", { class: "buttons editing" }, tool(ERASER, say.erase, say.erase),
        html("button", { id: "clear", click: clear }, say.clear),
        choices("turn", say.firstMover, turnOf(this.fen()), (/** @type {Side} */ side) =>
          act(() => this.#edit(piecesOf(this.fen()), side)))),
      help(say.editorHelp),
    ];
  }
}
