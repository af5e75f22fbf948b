// Lets a mouse or a finger carry the piece of any element with the class "draggable".

const WOBBLE_PIXELS = 6; // beyond this the piece follows the pointer

/**
 * @param {Element} piece
 * @returns {HTMLElement} a copy, for the pointer to carry
 */
function ghostOf(piece) {
  const ghost = /** @type {HTMLElement} */ (piece.cloneNode(true));
  ghost.id = "carried";
  ghost.style.fontSize = getComputedStyle(piece).fontSize;
  return document.body.appendChild(ghost);
}

/** The browser's click at the end of a drag is no press. After a touch it comes late, or never. */
function swallowClick() {
  const until = new AbortController();
  const options = { capture: true, signal: until.signal };
  addEventListener("click", (event) => {
    if (event.isTrusted && event.detail > 0) event.stopPropagation();
  }, options);
  addEventListener("pointerdown", () => until.abort(), options);
}

/**
 * Fingers slide as they tap, so a piece is lifted only once it has gone half its place's width.
 * Short of that it is clicked.
 * @param {(source: HTMLElement) => void} lift
 * @param {(source: HTMLElement, beneath: Element | null) => void} drop
 */
export function watchDrags(lift, drop) {
  addEventListener("pointerdown", (down) => {
    const source = down.target instanceof Element && down.target.closest(".draggable");
    const piece = source && source.querySelector(".piece");
    if (!piece || !(source instanceof HTMLElement) || !down.isPrimary || down.button !== 0) return;
    /** @type {HTMLElement | null} */
    let ghost = null;
    let lifted = false;
    const reach = Math.min(source.offsetWidth, source.offsetHeight) / 2;
    const drag = new AbortController();
    /** @type {(name: "pointermove" | "pointerup" | "pointercancel",
     *    listener: (event: PointerEvent) => void) => void} */
    const on = (name, listener) => addEventListener(name, (event) => {
      if (event.pointerId === down.pointerId) listener(event);
    }, { signal: drag.signal });
    const end = () => {
      drag.abort();
      ghost?.remove();
      source.classList.remove("lifted");
    };

    on("pointermove", ({ clientX, clientY }) => {
      const distance = Math.hypot(clientX - down.clientX, clientY - down.clientY);
      if (!ghost && distance < WOBBLE_PIXELS) return;
      ghost ??= ghostOf(source.querySelector(".piece") ?? piece);
      source.classList.add("lifted");
      if (!lifted && distance > reach) {
        lifted = true;
        lift(source);
      }
      Object.assign(ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
    });
    on("pointercancel", end);
    on("pointerup", ({ clientX, clientY }) => {
      end();
      if (!ghost) return;
      swallowClick();
      if (lifted) drop(source, document.elementFromPoint(clientX, clientY));
      else source.click();
    });
  });
}
