// What the browser remembers between visits. It may forbid storage, and then remembers nothing.

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`xqtb-${name}`);
  } catch {
    return null;
  }
}

/** @type {(name: string, text: string) => void} */
export function remember(name, text) {
  try {
    localStorage.setItem(`xqtb-${name}`, text);
  } catch {
    // The page works all the same.
  }
}
