// Builds elements. Strings become text nodes, so that no text is ever read as markup.

/**
 * @typedef {Record<string, string | number | boolean | null | ((event: Event) => void)>} Attributes
 *   A function listens for the event of that name; false and null leave the attribute out.
 * @typedef {Node | string | false | null} Child
 */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== null) element.setAttribute(name, String(value));
  }
  fill(element, children);
  return element;
}

/**
 * A child that is there already stays attached, which keeps a field's focus and its input method.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, children) {
  const nodes = children.flatMap((child) =>
    (typeof child === "string" ? document.createTextNode(child) : child || []));
  const kept = new Set(nodes);
  for (const old of [...element.childNodes]) if (!kept.has(old)) old.remove();
  let next = element.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else element.insertBefore(node, next);
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @param {string} id
 * @param {string} label
 * @param {boolean} enabled
 * @param {() => void} click
 * @param {string} [name] for a label that is no word
 */
export const button = (id, label, enabled, click, name) =>
  html("button", { id, disabled: !enabled, click, "aria-label": name ?? null }, label);

/**
 * A row of buttons of which one is down. To press that one does nothing.
 * @template {string} Choice
 * @param {string} name
 * @param {Record<Choice, string>} labels
 * @param {Choice} chosen
 * @param {(choice: Choice) => void} choose
 */
export function choices(name, labels, chosen, choose) {
  const buttons = /** @type {Choice[]} */ (Object.keys(labels)).map((choice) =>
    html("button", {
      id: `${name}-${choice}`,
      "aria-pressed": String(choice === chosen),
      click: () => choice !== chosen && choose(choice),
    }, labels[choice]));
  return html("div", { class: "choices", role: "group" }, ...buttons);
}

/** @param {Child[]} words */
export const help = (...words) => html("p", { class: "help" }, ...words);
