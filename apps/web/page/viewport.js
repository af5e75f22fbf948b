// Keeps the reader's place while the page is drawn again: the focus, and how the panel is scrolled.

import { byId } from "./dom.js";

/** @type {Map<string, number>} how far each list was scrolled when it was last shown */
const scrolled = new Map();
let shownList = "";
let shownMove = "";

/** Returns a function that puts the focus back; if its button is gone, on the first of its kin. */
function keepFocus() {
  const ids = [];
  for (let node = document.activeElement; node && node.id !== "main"; node = node.parentElement) {
    if (node.id) ids.push(node.id);
  }
  const selectors = ids.map((id, i) => `#${CSS.escape(id)}${i === 0 ? "" : " button"}:enabled`);
  return () => {
    const heir = selectors.map((selector) => document.querySelector(selector)).find(Boolean);
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  };
}

/** Returns a function that scrolls the game's moves as they were, or to a move that is new. */
function keepMoves() {
  const { scrollLeft = 0, scrollTop = 0 } = document.querySelector(".record") ?? {};
  return () => {
    const record = document.querySelector(".record");
    const move = record?.querySelector("[aria-current]");
    const name = `${move?.id} ${move?.textContent}`;
    if (record && move) record.scrollTo(scrollLeft, scrollTop);
    if (record && move instanceof HTMLElement && name !== shownMove) {
      const [box, own] = [record, move].map((element) => element.getBoundingClientRect());
      // A move that is in sight stays where it is, since it may be under a finger.
      if (own.left < box.left || own.right > box.right || own.top < box.top
          || own.bottom > box.bottom) {
        record.scrollTo(move.offsetLeft - box.width / 3, move.offsetTop - move.offsetHeight);
      }
    }
    shownMove = name;
  };
}

/**
 * @param {string} list names what the panel will show, which comes back scrolled as it was left
 * @param {() => void} draw
 */
export function drawInPlace(list, draw) {
  const panel = byId("panel");
  const [restoreFocus, restoreMoves] = [keepFocus(), keepMoves()];
  scrolled.set(shownList, panel.scrollTop);
  draw();
  panel.scrollTop = scrolled.get(list) ?? 0;
  const lastOpened = panel.querySelector("li [aria-current]");
  if (list !== shownList) lastOpened?.scrollIntoView({ block: "nearest" });
  shownList = list;
  restoreMoves();
  restoreFocus();
}
